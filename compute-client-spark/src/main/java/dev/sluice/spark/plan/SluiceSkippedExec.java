package dev.sluice.spark.plan;

import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import scala.Option;

/** Says in EXPLAIN why a scan is not pushed. It returns the scan's own RDD, so it costs nothing at run time. */
public final class SluiceSkippedExec extends SluiceNode {
    private static final long serialVersionUID = 1;

    private final Explanation explanation;

    public SluiceSkippedExec(SparkPlan child, Explanation explanation) {
        super(child);
        this.explanation = explanation;
    }

    @Override
    public boolean supportsColumnar() {
        return child.supportsColumnar();
    }

    /** Generated code calls the named classes directly. The raw type is for Scala 2.12 and 2.13 alike. */
    @Override
    @SuppressWarnings({"rawtypes", "unchecked"})
    public Option vectorTypes() {
        return child.vectorTypes();
    }

    @Override
    public RDD<InternalRow> doExecute() {
        return child.execute();
    }

    @Override
    public RDD<ColumnarBatch> doExecuteColumnar() {
        return child.executeColumnar();
    }

    @Override
    public SparkPlan doCanonicalize() {
        return child.canonicalized();
    }

    @Override
    Object details() {
        return explanation;
    }

    @Override
    Explanation explanation() {
        return explanation;
    }

    @Override
    SparkPlan withChild(SparkPlan newChild) {
        return new SluiceSkippedExec(newChild, explanation);
    }
}
