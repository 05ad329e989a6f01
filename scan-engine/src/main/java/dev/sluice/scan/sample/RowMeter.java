package dev.sluice.scan.sample;

import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.Overheads;
import dev.sluice.scan.expression.Compiler;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.vector.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/**
 * Sizes a projection, from one stop if it can. An ascending column is sent as differences, all as wide as the largest,
 * so the gap between two stops would inflate it.
 */
final class RowMeter implements OutputMeter {
    /** Enough to show the range of a column's numbers. */
    private static final int FEWEST_ROWS = 6;

    /** Enough for text to compress about as it does in a full batch. */
    private static final int PLENTY_OF_ROWS = 256;

    private final Fragment fragment;
    private final List<ColumnMeter> columns = new ArrayList<>();
    private int rows;
    private boolean done;

    RowMeter(Fragment fragment, Compiler compiler, MemoryAccount memory) {
        this.fragment = fragment;
        for (int index = 0; index < fragment.getProjectionsCount(); index++) {
            columns.add(new ColumnMeter(fragment.getProjections(index), compiler, memory));
        }
    }

    @Override
    public void add(Selection survivors) {
        if (done) {
            return;
        }
        rows += survivors.count();
        done = rows >= PLENTY_OF_ROWS;
        for (ColumnMeter column : columns) {
            column.add(survivors);
            done |= column.isFull();
        }
    }

    @Override
    public boolean wantsMore() {
        return !done;
    }

    @Override
    public void endStop() {
        done |= rows >= FEWEST_ROWS;
    }

    @Override
    public boolean wantsAnotherStop() {
        return !done;
    }

    @Override
    public int rows() {
        return rows;
    }

    @Override
    public OutputSize finish() {
        List<DoubleUnaryOperator> sizes = new ArrayList<>();
        for (ColumnMeter column : columns) {
            sizes.add(column.finish());
        }
        return new OutputSize(rows, done, OutputSize.atMost(OutputSize.limit(fragment)), batchRows -> {
            double bytes = Overheads.BATCH_BYTES;
            for (DoubleUnaryOperator size : sizes) {
                bytes += size.applyAsDouble(batchRows);
            }
            return bytes;
        });
    }
}
