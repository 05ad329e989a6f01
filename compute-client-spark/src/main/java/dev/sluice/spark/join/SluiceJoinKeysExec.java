package dev.sluice.spark.join;

import static dev.sluice.spark.interop.ScalaCollections.toJava;
import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.Objects;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * Returns the RDD of its first child, a file scan. The others are the broadcasts whose keys filter that scan. As children
 * they are merged with the joins' own by exchange reuse, tell this scan from one with other filters, and under adaptive
 * execution have finished before the scan's stage is made.
 */
public final class SluiceJoinKeysExec extends SparkPlan {
    private static final long serialVersionUID = 1;

    private final scala.collection.immutable.List<SparkPlan> children;
    private final List<KeyTest> tests;

    /** Spark copies nodes by reflection, so the arguments are the product's elements. */
    public SluiceJoinKeysExec(scala.collection.Iterable<SparkPlan> children, List<KeyTest> tests) {
        this.children = children.toList();
        this.tests = tests;
    }

    public SparkPlan scan() {
        return children.head();
    }

    public List<JoinFilter> filters() {
        List<SparkPlan> inputs = toJava(children);
        return tests.stream().map(test -> new BroadcastFilter(test, inputs)).collect(toList());
    }

    @Override
    public RDD<InternalRow> doExecute() {
        return scan().execute();
    }

    @Override
    public RDD<ColumnarBatch> doExecuteColumnar() {
        return scan().executeColumnar();
    }

    @Override
    public boolean supportsColumnar() {
        return scan().supportsColumnar();
    }

    @Override
    @SuppressWarnings({"rawtypes", "unchecked"})
    public Option vectorTypes() {
        return scan().vectorTypes();
    }

    @Override
    public scala.collection.immutable.List<Attribute> output() {
        return scan().output().toList();
    }

    @Override
    public Partitioning outputPartitioning() {
        return scan().outputPartitioning();
    }

    @Override
    public scala.collection.immutable.List<SortOrder> outputOrdering() {
        return scan().outputOrdering().toList();
    }

    @Override
    public scala.collection.immutable.List<SparkPlan> children() {
        return children;
    }

    // One of these two overrides Spark's method under Scala 2.12, and the other under 2.13.
    @SuppressWarnings("MissingOverride")
    public SparkPlan withNewChildrenInternal(scala.collection.IndexedSeq<SparkPlan> newChildren) {
        return new SluiceJoinKeysExec(newChildren, tests);
    }

    @SuppressWarnings("MissingOverride")
    public SparkPlan withNewChildrenInternal(scala.collection.immutable.IndexedSeq<SparkPlan> newChildren) {
        return new SluiceJoinKeysExec(newChildren, tests);
    }

    /** The scan's Sluice node shows the filters. */
    @Override
    public String simpleString(int maxFields) {
        return nodeName();
    }

    @Override
    public String verboseStringWithOperatorId() {
        return "\n" + formattedNodeName() + "\n";
    }

    @Override
    public int productArity() {
        return 2;
    }

    @Override
    public Object productElement(int index) {
        return index == 0 ? children : tests;
    }

    @Override
    public boolean canEqual(Object other) {
        return other instanceof SluiceJoinKeysExec;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SluiceJoinKeysExec
                && children.equals(((SluiceJoinKeysExec) other).children)
                && tests.equals(((SluiceJoinKeysExec) other).tests);
    }

    @Override
    public int hashCode() {
        return Objects.hash(children, tests);
    }
}
