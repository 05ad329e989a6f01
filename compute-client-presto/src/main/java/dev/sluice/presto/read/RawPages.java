package dev.sluice.presto.read;

import static java.util.stream.Collectors.toList;

import com.facebook.presto.common.Page;
import com.facebook.presto.common.Utils;
import com.facebook.presto.common.block.Block;
import com.facebook.presto.common.block.ByteArrayBlock;
import com.facebook.presto.common.block.LazyBlock;
import com.facebook.presto.common.block.LongArrayBlock;
import com.facebook.presto.common.block.RunLengthEncodedBlock;
import com.facebook.presto.hive.HiveColumnHandle;
import com.facebook.presto.spi.ColumnHandle;
import dev.sluice.presto.handle.SluiceColumn;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Adds Sluice's columns to the pages of Presto's own reader. Nothing is loaded that the plan does not touch. */
final class RawPages {
    private interface Channel {
        Block of(Page stock);
    }

    private final Channel[] channels;

    /** Shared by all pages. Presto reads these for each row, which is slower from a run-length block. */
    private byte[] falses = new byte[0];

    private long[] ones = new long[0];

    RawPages(List<ColumnHandle> columns) {
        List<String> stockNames = SluiceColumn.without(columns).stream()
                .map(column -> ((HiveColumnHandle) column).getName())
                .collect(toList());
        channels = columns.stream()
                .map(column -> column instanceof SluiceColumn
                        ? added((SluiceColumn) column, stockNames)
                        : copy(stockNames.indexOf(((HiveColumnHandle) column).getName())))
                .toArray(Channel[]::new);
    }

    Page widen(Page stock) {
        if (ones.length < stock.getPositionCount()) {
            falses = new byte[stock.getPositionCount()];
            ones = new long[stock.getPositionCount()];
            Arrays.fill(ones, 1);
        }
        Block[] blocks = new Block[channels.length];
        for (int channel = 0; channel < blocks.length; channel++) {
            blocks[channel] = channels[channel].of(stock);
        }
        return new Page(stock.getPositionCount(), blocks);
    }

    private Channel added(SluiceColumn column, List<String> stockNames) {
        int source = stockNames.indexOf(column.getSource());
        switch (column.getRaw()) {
            case FALSE:
                return stock -> new ByteArrayBlock(stock.getPositionCount(), Optional.empty(), falses);
            case ONE:
                return stock -> new LongArrayBlock(stock.getPositionCount(), Optional.empty(), ones);
            case SOURCE:
                return copy(source);
            case ONE_IF_SOURCE:
                return stock -> new LazyBlock(
                        stock.getPositionCount(),
                        lazy -> lazy.setBlock(weights(stock.getBlock(source).getLoadedBlock())));
            default:
                return constant(Utils.nativeValueToBlock(column.getType(), null));
        }
    }

    private static Channel copy(int source) {
        return stock -> stock.getBlock(source);
    }

    private static Channel constant(Block value) {
        return stock -> new RunLengthEncodedBlock(value, stock.getPositionCount());
    }

    private Block weights(Block values) {
        int rows = values.getPositionCount();
        if (!values.mayHaveNull()) {
            return new LongArrayBlock(rows, Optional.empty(), ones);
        }
        long[] weights = new long[rows];
        for (int row = 0; row < rows; row++) {
            weights[row] = values.isNull(row) ? 0 : 1;
        }
        return new LongArrayBlock(rows, Optional.empty(), weights);
    }
}
