package dev.sluice.spark.translate;

import static dev.sluice.spark.interop.ScalaCollections.toJava;

import dev.sluice.protocol.Limits;
import dev.sluice.spark.join.JoinFilter;
import dev.sluice.spark.join.RuntimeBloom;
import dev.sluice.spark.join.SluiceJoinKeysExec;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.Partial$;
import org.apache.spark.sql.execution.ColumnarToRowExec;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.InputAdapter;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.WholeStageCodegenExec;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.aggregate.SortAggregateExec;
import org.jspecify.annotations.Nullable;

/**
 * A file scan with, in this order and each only if present, a filter, a projection and a partial aggregate on it.
 * Beneath an aggregate there may also be its sort, and more projections, into which Spark hoists common subexpressions.
 */
public final class ScanChain {
    /** Inlining a projection may multiply an expression's size. */
    private static final int MAX_PROJECTIONS = 4;

    public final FileSourceScanExec scan;
    /** Between the scan and the filter, if joins restrict the scan's rows. */
    private final @Nullable SluiceJoinKeysExec joinKeys;

    public final @Nullable FilterExec filter;
    /** The lowest projection. */
    public final @Nullable ProjectExec project;

    public final @Nullable BaseAggregateExec aggregate;
    /** All projections, from the scan upwards. */
    private final List<ProjectExec> projects;

    private ScanChain(
            FileSourceScanExec scan,
            @Nullable SluiceJoinKeysExec joinKeys,
            @Nullable FilterExec filter,
            List<ProjectExec> projects,
            @Nullable BaseAggregateExec aggregate) {
        this.scan = scan;
        this.joinKeys = joinKeys;
        this.filter = filter;
        this.projects = projects;
        this.aggregate = aggregate;
        project = projects.isEmpty() ? null : projects.get(0);
    }

    /** Returns the chain that ends at this node, if one does. The nodes that Spark adds for execution are skipped. */
    public static @Nullable ScanChain endingAt(SparkPlan top) {
        SparkPlan node = skipWrappers(top);
        BaseAggregateExec aggregate = null;
        List<ProjectExec> projects = new ArrayList<>();
        FilterExec filter = null;
        if (node instanceof BaseAggregateExec && isPartial((BaseAggregateExec) node)) {
            aggregate = (BaseAggregateExec) node;
            node = skipWrappers(node.children().head());
        }
        if (aggregate instanceof SortAggregateExec && node instanceof SortExec && !((SortExec) node).global()) {
            node = skipWrappers(node.children().head());
        }
        while (node instanceof ProjectExec && projects.size() < (aggregate == null ? 1 : MAX_PROJECTIONS)) {
            projects.add(0, (ProjectExec) node);
            node = skipWrappers(node.children().head());
        }
        if (node instanceof FilterExec) {
            filter = (FilterExec) node;
            node = skipWrappers(filter.child());
        }
        SluiceJoinKeysExec joinKeys = null;
        if (node instanceof SluiceJoinKeysExec) {
            joinKeys = (SluiceJoinKeysExec) node;
            node = joinKeys.scan();
        }
        return node instanceof FileSourceScanExec
                ? new ScanChain((FileSourceScanExec) node, joinKeys, filter, projects, aggregate)
                : null;
    }

    public static boolean isColumnOrField(Expression expression) {
        return expression instanceof Attribute
                || (expression instanceof GetStructField && isColumnOrField(((GetStructField) expression).child()));
    }

    /** The part up to the lowest projection. */
    public ScanChain withoutAggregate() {
        return new ScanChain(scan, joinKeys, filter, projects.subList(0, Math.min(1, projects.size())), null);
    }

    public SparkPlan top() {
        if (aggregate != null) {
            return (SparkPlan) aggregate;
        }
        return project != null ? project : filtered();
    }

    /** The part below the projection. */
    public SparkPlan filtered() {
        return filter != null ? filter : source();
    }

    /** The part below the filter. */
    public SparkPlan source() {
        return joinKeys != null ? joinKeys : scan;
    }

    /** Those that agents can apply: of broadcasts, and Spark's own bloom filters. */
    public List<JoinFilter> joinFilters() {
        List<JoinFilter> filters = new ArrayList<>(RuntimeBloom.among(conjuncts()));
        if (joinKeys != null) {
            filters.addAll(joinKeys.filters());
        }
        filters.removeIf(filter -> !JoinKeys.isPushable(scan, filter.key()));
        return filters.subList(0, Math.min(filters.size(), Limits.MAX_JOIN_FILTERS));
    }

    /** In the order in which Spark evaluates them, without the tests of whole structs that others imply. */
    public List<Expression> conjuncts() {
        List<Expression> conjuncts = new ArrayList<>();
        if (filter != null) {
            addConjuncts(filter.condition(), conjuncts);
        }
        List<Expression> all = new ArrayList<>(conjuncts);
        conjuncts.removeIf(conjunct -> conjunct instanceof IsNotNull
                && all.stream().anyMatch(other -> requiresFieldOf(((IsNotNull) conjunct).child(), other)));
        return conjuncts;
    }

    /** What comes out of the lowest projection, as expressions over the scan's output. */
    public List<Expression> projections() {
        List<Expression> projections = new ArrayList<>();
        if (project == null) {
            projections.addAll(toJava(scan.output()));
        } else {
            toJava(project.projectList()).forEach(named -> projections.add((Expression) named));
        }
        return projections;
    }

    /** Rewrites an expression over the aggregate's input as one over the scan's output. */
    Expression inlineProjections(Expression expression) {
        if (!(expression instanceof Attribute)) {
            return expression.mapChildren(this::inlineProjections);
        }
        ExprId id = ((Attribute) expression).exprId();
        for (int level = projects.size() - 1; level >= 0; level--) {
            for (NamedExpression named : toJava(projects.get(level).projectList())) {
                if (named instanceof Alias && named.exprId().equals(id)) {
                    return below(level).inlineProjections(((Alias) named).child());
                }
            }
        }
        return expression;
    }

    /** What the projections compute rather than pass on, as expressions over the scan's output. */
    List<Expression> computedValues() {
        List<Expression> computed = new ArrayList<>();
        for (int level = 0; level < projects.size(); level++) {
            for (NamedExpression named : toJava(projects.get(level).projectList())) {
                if (named instanceof Alias && !isColumnOrField(((Alias) named).child())) {
                    computed.add(below(level).inlineProjections(((Alias) named).child()));
                }
            }
        }
        return computed;
    }

    private ScanChain below(int level) {
        return new ScanChain(scan, joinKeys, filter, projects.subList(0, level), null);
    }

    private static boolean requiresFieldOf(Expression struct, Expression conjunct) {
        Expression part = conjunct instanceof IsNotNull ? ((IsNotNull) conjunct).child() : conjunct;
        while (part instanceof GetStructField) {
            part = ((GetStructField) part).child();
            if (part.semanticEquals(struct)) {
                return true;
            }
        }
        return false;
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
                && toJava(aggregate.aggregateExpressions()).stream()
                        .allMatch(call -> Partial$.MODULE$.equals(call.mode()));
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
