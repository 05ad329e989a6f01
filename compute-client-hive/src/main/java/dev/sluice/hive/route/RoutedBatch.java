package dev.sluice.hive.route;

import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/** The scan's batch, with a note of who filled it. Tez uses one such object for all splits of a task. */
public final class RoutedBatch extends VectorizedRowBatch {
    /** What an agent returned: this batch, or one of partial aggregates. Null if Hive's own reader filled it. */
    @Nullable
    VectorizedRowBatch served;

    public RoutedBatch(VectorizedRowBatch stock) {
        super(stock.numCols);
        cols = stock.cols;
        setPartitionInfo(stock.getDataColumnCount(), stock.getPartitionColumnCount());
    }

    public void setServed(@Nullable VectorizedRowBatch served) {
        this.served = served;
    }
}
