package dev.sluice.protocol.batch;

import dev.sluice.protocol.Limits;
import dev.sluice.protocol.Type;
import io.airlift.compress.MalformedInputException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** Decodes batches into columns that it reuses, so each batch replaces the last. Not thread-safe. */
public final class BatchReader {
    private final BatchColumn[] columns;

    public BatchReader(List<Type> types) {
        columns = types.stream().map(BatchColumn::new).toArray(BatchColumn[]::new);
    }

    /**
     * Returns the number of rows.
     *
     * @throws MalformedBatchException if the bytes are not a batch of this reader's types
     */
    public int read(ByteBuffer batch) {
        return read(batch, true);
    }

    /** Throws exactly when {@link #read} would, but sooner, and leaves the columns undefined. */
    public void check(ByteBuffer batch) {
        read(batch, false);
    }

    private int read(ByteBuffer batch, boolean wanted) {
        ByteBuffer in = batch.slice().order(ByteOrder.LITTLE_ENDIAN);
        try {
            int rows = in.getInt();
            if (rows < 0 || rows > Limits.MAX_BATCH_ROWS || in.getInt() != columns.length) {
                throw new MalformedBatchException("wrong number of rows or columns");
            }
            for (BatchColumn column : columns) {
                column.read(in, rows, wanted);
            }
            if (in.hasRemaining()) {
                throw new MalformedBatchException("bytes after the last column");
            }
            return rows;
        } catch (BufferUnderflowException | MalformedInputException e) {
            throw new MalformedBatchException(e);
        }
    }

    /** The same object for every batch. */
    public BatchColumn column(int index) {
        return columns[index];
    }
}
