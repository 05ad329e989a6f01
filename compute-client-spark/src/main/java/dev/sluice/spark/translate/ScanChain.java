package dev.sluice.spark.translate;

import static dev.sluice.spark.interop.ScalaCollections.toJava;

import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.Partial$;
import org.apache.spark.sql.execution.ColumnarToRowExec;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.InputAdapter;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.WholeStageCodegenExec;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.jspecify.annotations.Nullable;

/** A file scan with, in this order and each only if present, a filter, a projection and a partial aggregate on it. */
public final class ScanChain {
    public final FileSourceScanExec scan;
    public final @Nullable FilterExec filter;
    public final @Nullable ProjectExec project;
    public final @Nullable BaseAggregateExec aggregate;

    private ScanChain(
            FileSourceScanExec scan,
            @Nullable FilterExec filter,
            @Nullable ProjectExec project,
            @Nullable BaseAggregateExec aggregate) {
        this.scan = scan;
        this.filter = filter;
        this.project = project;
        this.aggregate = aggregate;
    }

    /** Returns the chain that ends at this node, if one does. The nodes that Spark adds for execution are skipped. */
    public static @Nullable ScanChain endingAt(SparkPlan top) {
        SparkPlan node = skipWrappers(top);
        BaseAggregateExec aggregate = null;
        ProjectExec project = null;
        FilterExec filter = null;
        if (node instanceof BaseAggregateExec && isPartial((BaseAggregateExec) node)) {
            aggregate = (BaseAggregateExec) node;
            node = skipWrappers(node.children().head());
        }
        if (node instanceof ProjectExec) {
            project = (ProjectExec) node;
            node = skipWrappers(project.child());
        }
        if (node instanceof FilterExec) {
            filter = (FilterExec) node;
            node = skipWrappers(filter.child());
        }
        return node instanceof FileSourceScanExec
                ? new ScanChain((FileSourceScanExec) node, filter, project, aggregate)
                : null;
    }

    public ScanChain withoutAggregate() {
        return new ScanChain(scan, filter, project, null);
    }

    public SparkPlan top() {
        if (aggregate != null) {
            return (SparkPlan) aggregate;
        }
        return project != null ? project : filtered();
    }

    /** The part below the projection. */
    public SparkPlan filtered() {
        return filter != null ? filter : scan;
    }

    /** In the order in which Spark evaluates them. */
    public List<Expression> conjuncts() {
        List<Expression> conjuncts = new ArrayList<>();
        if (filter != null) {
            addConjuncts(filter.condition(), conjuncts);
        }
        return conjuncts;
    }

    /** What comes out below the aggregate, as expressions over the scan's output. */
    public List<Expression> projections() {
        List<Expression> projections = new ArrayList<>();
        if (project == null) {
            projections.addAll(toJava(scan.output()));
        } else {
            toJava(project.projectList()).forEach(named -> projections.add((Expression) named));
        }
        return projections;
    }

    /** Rewrites an expression over the projection's output as one over the scan's. */
    Expression inlineProjection(Expression expression) {
        if (project == null || !(expression instanceof Attribute)) {
            return expression.mapChildren(this::inlineProjection);
        }
        for (NamedExpression named : toJava(project.projectList())) {
            if (named instanceof Alias && named.exprId().equals(((Attribute) expression).exprId())) {
                return ((Alias) named).child();
            }
        }
        return expression;
    }

    private static void addConjuncts(Expression condition, List<Expression> conjuncts) {
        if (condition instanceof And) {
            addConjuncts(((And) condition).left(), conjuncts);
            addConjuncts(((And) condition).right(), conjuncts);
        } else {
            conjuncts.add(condition);
        }
    }

    /** A DISTINCT has no functions to tell by; only its final step requires a distribution. */
    private static boolean isPartial(BaseAggregateExec aggregate) {
        return aggregate.requiredChildDistributionExpressions().isEmpty()
                && toJava(aggregate.aggregateExpressions()).stream().allMatch(call -> call.mode() == Partial$.MODULE$);
    }

    private static SparkPlan skipWrappers(SparkPlan plan) {
        SparkPlan node = plan;
        while (node instanceof WholeStageCodegenExec
                || node instanceof InputAdapter
                || node instanceof ColumnarToRowExec) {
            node = node.children().head();
        }
        return node;
    }
}
