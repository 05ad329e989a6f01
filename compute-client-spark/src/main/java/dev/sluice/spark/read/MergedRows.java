package dev.sluice.spark.read;

import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.execution.metric.SQLMetric;
import scala.collection.AbstractIterator;

/**
 * Both sides of a task's rows as one iterator, for a parent outside generated code. Served rows are copied out of their
 * batch, so looking ahead into the next batch does not disturb them.
 */
final class MergedRows extends AbstractIterator<InternalRow> {
    private final TaskRows rows;
    private final UnsafeProjection toUnsafe;
    private final SQLMetric stockRowCount;

    MergedRows(TaskRows rows, UnsafeProjection toUnsafe, SQLMetric stockRowCount) {
        this.rows = rows;
        this.toUnsafe = toUnsafe;
        this.stockRowCount = stockRowCount;
    }

    @Override
    public boolean hasNext() {
        return rows.hasMore();
    }

    @Override
    public InternalRow next() {
        InternalRow served = rows.get();
        if (served != null) {
            return toUnsafe.apply(served);
        }
        stockRowCount.add(1);
        return (InternalRow) rows.next();
    }
}
