package dev.sluice.scan.output;

import com.google.protobuf.ByteString;
import dev.sluice.protocol.Limits;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.batch.BatchWriter;
import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.vector.Selection;
import java.util.List;

/** Collects output rows until there are enough to be worth a message. */
public final class OutputBatch {
    private static final int FULL_ROWS = Limits.MAX_BATCH_ROWS - Selection.BATCH_ROWS;
    private static final int FULL_BYTES = 1 << 20;

    private final List<OutputColumn> columns;
    private final BatchWriter writer = new BatchWriter();
    private int rows;

    public OutputBatch(List<Type> types, MemoryAccount memory) {
        columns = types.stream().map(type -> new OutputColumn(memory, type)).toList();
    }

    /** Announces up to one input batch of rows. The caller then adds that many values to every column. */
    public void addRows(int count) {
        rows += count;
        columns.forEach(column -> column.ensureCapacity(rows));
    }

    public OutputColumn column(int index) {
        return columns.get(index);
    }

    public int rows() {
        return rows;
    }

    public boolean isFull() {
        return rows >= FULL_ROWS || plainBytes() >= FULL_BYTES;
    }

    /** Encodes the rows and starts afresh. */
    public ByteString encode() {
        // Half the limit leaves room for ids, null flags and headers.
        if (plainBytes() > Limits.MAX_BATCH_BYTES / 2) {
            throw new HandBackException(Reason.OUTPUT_TOO_LARGE, "values too long for a batch");
        }
        writer.begin(rows, columns.size());
        columns.forEach(column -> column.writeAndClear(writer));
        rows = 0;
        return writer.finish();
    }

    private long plainBytes() {
        long bytes = (long) rows * columns.size() * Long.BYTES;
        for (OutputColumn column : columns) {
            bytes += column.textBytes();
        }
        return bytes;
    }
}
