package dev.sluice.spark.plan;

import static dev.sluice.spark.interop.ScalaCollections.toScala;
import static java.util.Collections.singletonList;

import dev.sluice.spark.translate.ScanChain;
import java.util.Collections;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.execution.ExplainUtils;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.List;

/**
 * A plan node with one child, whose columns, partitioning and rows' order it keeps. It stands in for a Scala case class:
 * Spark copies nodes by reflection, so a subclass has one public constructor, of the child and its {@link #details}.
 */
abstract class SluiceNode extends SparkPlan {
    private static final long serialVersionUID = 1;

    final SparkPlan child;
    private final List<SparkPlan> children;

    SluiceNode(SparkPlan child) {
        this.child = child;
        children = toScala(singletonList(child));
    }

    abstract Object details();

    abstract Explanation explanation();

    abstract SparkPlan withChild(SparkPlan newChild);

    @Override
    public final List<SparkPlan> children() {
        return children;
    }

    // One of these two overrides Spark's method under Scala 2.12, and the other under 2.13.
    @SuppressWarnings("MissingOverride")
    public final SparkPlan withNewChildrenInternal(scala.collection.IndexedSeq<SparkPlan> newChildren) {
        return withChild(newChildren.head());
    }

    @SuppressWarnings("MissingOverride")
    public final SparkPlan withNewChildrenInternal(scala.collection.immutable.IndexedSeq<SparkPlan> newChildren) {
        return withChild(newChildren.head());
    }

    @Override
    public final List<Attribute> output() {
        return child.output().toList();
    }

    @Override
    public final Partitioning outputPartitioning() {
        return child.outputPartitioning();
    }

    @Override
    public final List<SortOrder> outputOrdering() {
        // Agents return groups in no order, which matters where the stock sub-plan ends in a sort-based aggregate.
        return aggregates()
                ? toScala(Collections.<SortOrder>emptyList())
                : child.outputOrdering().toList();
    }

    /** An aggregate in the broadcast of a join filter does not count. */
    final boolean aggregates() {
        ScanChain chain = ScanChain.endingAt(child);
        return chain != null ? chain.aggregate != null : child.exists(node -> node instanceof BaseAggregateExec);
    }

    @Override
    public final String simpleString(int maxFields) {
        return nodeName() + " " + explanation().brief(conf());
    }

    @Override
    public final String verboseStringWithOperatorId() {
        String output = ExplainUtils.generateFieldString("Output", output());
        return "\n" + formattedNodeName() + "\n" + output + "\n" + explanation().full(conf()) + "\n";
    }

    @Override
    public final int productArity() {
        return 2;
    }

    @Override
    public final Object productElement(int index) {
        return new Object[] {child, details()}[index];
    }

    @Override
    public final boolean canEqual(Object other) {
        return getClass().isInstance(other);
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof SluiceNode
                && canEqual(other)
                && child.equals(((SluiceNode) other).child)
                && details().equals(((SluiceNode) other).details());
    }

    @Override
    public final int hashCode() {
        return 31 * child.hashCode() + details().hashCode();
    }
}
