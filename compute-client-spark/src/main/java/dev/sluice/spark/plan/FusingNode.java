package dev.sluice.spark.plan;

import static dev.sluice.spark.interop.ScalaCollections.toJava;
import static dev.sluice.spark.interop.ScalaCollections.toScala;
import static java.util.Collections.singletonList;
import static java.util.Objects.requireNonNull;

import dev.sluice.spark.read.FusedScan;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.execution.CodegenSupport;
import org.apache.spark.sql.execution.SparkPlan;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.List;

/**
 * A node that joins its child and its parent in one generated loop, so that neither served nor stock rows are copied on
 * their way up.
 */
abstract class FusingNode extends SluiceNode implements CodegenSupport {
    private static final long serialVersionUID = 1;

    private transient @Nullable CodegenSupport parent;
    private transient @Nullable FusedScan code;

    FusingNode(SparkPlan child) {
        super(child);
    }

    /** Returns the RDD to read in place of the stock one, which is the child's or, if fused, the input of its code. */
    abstract RDD<InternalRow> read(RDD<InternalRow> stock, boolean fused);

    @Override
    public final RDD<InternalRow> doExecute() {
        // This also waits for the child's subqueries.
        return read(child.execute(), false);
    }

    /** An aggregate's generated code runs only once, and it has few rows to copy. */
    @Override
    public final boolean supportCodegen() {
        return !aggregates() && FusedScan.fits(output());
    }

    @Override
    public final List<RDD<InternalRow>> inputRDDs() {
        List<RDD<InternalRow>> stock = ((CodegenSupport) child).inputRDDs().toList();
        return stock.size() == 1 ? toScala(singletonList(read(stock.head(), true))) : stock;
    }

    @Override
    public final String doProduce(CodegenContext context) {
        FusedScan fused = new FusedScan(context, this, output());
        code = fused;
        return fused.loop(((CodegenSupport) child).produce(context, this));
    }

    // One of these two overrides Spark's method under Scala 2.12, and the other under 2.13.
    @SuppressWarnings("MissingOverride")
    public final String doConsume(CodegenContext context, scala.collection.Seq<ExprCode> values, ExprCode row) {
        return metricTerm(context, "numOutputRows") + ".add(1);\n"
                + requireNonNull(code).emit(toJava(values));
    }

    @SuppressWarnings("MissingOverride")
    public final String doConsume(
            CodegenContext context, scala.collection.immutable.Seq<ExprCode> values, ExprCode row) {
        return doConsume(context, (scala.collection.Seq<ExprCode>) values, row);
    }

    @Override
    public final boolean canCheckLimitNotReached() {
        return true;
    }

    @Override
    public final @Nullable CodegenSupport parent() {
        return parent;
    }

    @Override
    public final void parent_$eq(CodegenSupport newParent) {
        parent = newParent;
    }
}
