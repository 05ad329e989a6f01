package dev.sluice.presto.read;

import static com.facebook.presto.common.type.BooleanType.BOOLEAN;

import com.facebook.presto.common.Page;
import com.facebook.presto.common.Utils;
import com.facebook.presto.common.block.Block;
import com.facebook.presto.common.block.RunLengthEncodedBlock;
import com.facebook.presto.common.predicate.NullableValue;
import com.facebook.presto.common.type.Type;
import com.facebook.presto.common.type.TypeManager;
import com.facebook.presto.hive.HiveColumnHandle;
import com.facebook.presto.spi.ColumnHandle;
import dev.sluice.client.scan.PushedScan;
import dev.sluice.presto.handle.ScanPlan;
import dev.sluice.presto.handle.SluiceColumn;
import dev.sluice.protocol.batch.BatchColumn;
import dev.sluice.protocol.batch.BatchReader;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes pages with all of a scan's columns from the batches of agents. */
final class ServedPages {
    private interface Channel {
        Block of(int rows);
    }

    private final BatchReader batches;
    private final Channel[] channels;

    ServedPages(PushedScan scan, ScanPlan plan, List<ColumnHandle> columns, SplitValues values, TypeManager types) {
        batches = scan.newBatchReader();
        channels = columns.stream()
                .map(column -> column instanceof SluiceColumn
                        ? added((SluiceColumn) column)
                        : stored((HiveColumnHandle) column, plan, values, types))
                .toArray(Channel[]::new);
    }

    Page decode(ByteBuffer batch) {
        int rows = batches.read(batch);
        Block[] blocks = new Block[channels.length];
        for (int channel = 0; channel < blocks.length; channel++) {
            blocks[channel] = channels[channel].of(rows);
        }
        return new Page(rows, blocks);
    }

    private Channel added(SluiceColumn column) {
        return column.getPlan() != null ? constant(BOOLEAN, true) : output(column.getOutput(), column.getType());
    }

    private Channel stored(HiveColumnHandle column, ScanPlan plan, SplitValues values, TypeManager types) {
        Type type = types.getType(column.getTypeSignature());
        NullableValue fixed = values.of(column.getName());
        if (fixed != null) {
            return constant(type, fixed.getValue());
        }
        Integer output = plan.getOutputs().get(column.getName());
        NullableValue witness = plan.getWitnesses().get(column.getName());
        return output != null ? output(output, type) : constant(type, witness == null ? null : witness.getValue());
    }

    private Channel output(int index, Type type) {
        BatchColumn column = batches.column(index);
        return rows -> Blocks.of(column, rows, type);
    }

    private static Channel constant(Type type, @Nullable Object value) {
        Block single = Utils.nativeValueToBlock(type, value);
        return rows -> new RunLengthEncodedBlock(single, rows);
    }
}
