package dev.sluice.hive.read;

import dev.sluice.client.scan.PushedScan;
import dev.sluice.hive.route.RouteOperator;
import dev.sluice.hive.route.RoutedBatch;
import dev.sluice.protocol.Fragments;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.batch.BatchColumn;
import dev.sluice.protocol.batch.BatchReader;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/** Copies an agent's batch into Hive's, which are smaller, a part at a time. */
final class ServedRows {
    private static final long MICROS_PER_SECOND = 1_000_000;

    private final BatchReader reader;
    private final List<Type> types;
    private final List<int[]> targets;
    private final VectorizedRowBatchCtx layout;
    private final Object[] partition;

    /** Null if rows are returned, which go into the scan's batch. */
    private final @Nullable VectorizedRowBatch aggregates;

    private boolean hasPartition;
    private int next;
    private int rows;

    ServedRows(PushedScan scan, RouteOperator route, VectorizedRowBatchCtx layout, Object[] partition)
            throws HiveException {
        this.layout = layout;
        this.partition = partition;
        reader = scan.newBatchReader();
        types = Fragments.outputTypes(scan.fragment());
        targets = route.getConf().targets();
        aggregates = scan.fragment().hasAggregation() ? route.newAggregateBatch() : null;
    }

    /** Returns the number of rows. */
    int load(ByteBuffer batch) {
        next = 0;
        // Hive 3's Parquet reader, which may have run in between, clears the partition's columns when it ends.
        hasPartition = false;
        rows = reader.read(batch);
        return rows;
    }

    /** Returns false if no row is left. */
    boolean fill(RoutedBatch batch) {
        if (next == rows) {
            return false;
        }
        VectorizedRowBatch target = aggregates == null ? batch : aggregates;
        if (aggregates == null) {
            resetScanBatch(batch);
        } else {
            aggregates.reset();
        }
        int size = Math.min(rows - next, VectorizedRowBatch.DEFAULT_SIZE);
        for (int[] place : targets) {
            ColumnVector vector = revive(target.cols[place[1]]);
            for (int step = 2; step < place.length; step++) {
                vector = revive(((StructColumnVector) vector).fields[place[step]]);
            }
            copy(reader.column(place[0]), types.get(place[0]), vector, size);
        }
        next += size;
        target.size = size;
        batch.size = size;
        batch.setServed(target);
        return true;
    }

    private void resetScanBatch(RoutedBatch batch) {
        batch.selectedInUse = false;
        int firstPartition = layout.getDataColumnCount();
        for (int column = 0; column < batch.cols.length; column++) {
            boolean isPartition = column >= firstPartition && column < firstPartition + partition.length;
            if (!isPartition && batch.cols[column] != null) {
                batch.cols[column].reset();
                batch.cols[column].init();
            }
        }
        if (!hasPartition) {
            layout.addPartitionColsToBatch(batch, partition);
            hasPartition = true;
        }
        for (int column = 0; column < layout.getDataColumnCount(); column++) {
            blank(batch.cols[column]);
        }
    }

    /** Columns that only the agent's filter needed hold stale values, which nothing must take for real ones. */
    private static void blank(@Nullable ColumnVector vector) {
        if (vector != null) {
            vector.isRepeating = true;
            vector.noNulls = false;
            vector.isNull[0] = true;
        }
        if (vector instanceof StructColumnVector) {
            Arrays.stream(((StructColumnVector) vector).fields).forEach(ServedRows::blank);
        }
    }

    /** A struct is never NULL afterwards. Only its fields are used, and those of a NULL struct arrive as NULLs. */
    private static ColumnVector revive(ColumnVector vector) {
        vector.isRepeating = false;
        vector.noNulls = true;
        vector.isNull[0] = false;
        return vector;
    }

    private void copy(BatchColumn from, Type type, ColumnVector to, int size) {
        for (int row = 0; row < size; row++) {
            boolean isNull = from.isNull(next + row);
            to.isNull[row] = isNull;
            if (isNull) {
                to.noNulls = false;
            } else {
                copyValue(from, next + row, type, to, row);
            }
        }
    }

    private static void copyValue(BatchColumn from, int source, Type type, ColumnVector to, int row) {
        if (to instanceof LongColumnVector) {
            // Hive's vectors of dates and of decimals up to 18 digits are of this kind too.
            ((LongColumnVector) to).vector[row] = from.getLong(source);
        } else if (to instanceof BytesColumnVector) {
            // Like the buffers of Hive's readers, the bytes stay in place until the next batch is asked for.
            ((BytesColumnVector) to).setRef(row, from.textBytes(), from.textStart(source), from.textLength(source));
        } else if (to instanceof DoubleColumnVector) {
            ((DoubleColumnVector) to).vector[row] = from.getDouble(source);
        } else if (to instanceof TimestampColumnVector) {
            long micros = from.getLong(source);
            ((TimestampColumnVector) to).time[row] = Math.floorDiv(micros, 1000L);
            ((TimestampColumnVector) to).nanos[row] = (int) Math.floorMod(micros, MICROS_PER_SECOND) * 1000;
        } else if (from.fitsLong(source)) {
            ((DecimalColumnVector) to).vector[row].setFromLongAndScale(from.getLong(source), type.getScale());
        } else {
            ((DecimalColumnVector) to).vector[row].set(HiveDecimal.create(from.getBigInteger(source), type.getScale()));
        }
    }
}
