package dev.sluice.spark.plan;

import static dev.sluice.spark.interop.ScalaCollections.toJava;
import static dev.sluice.spark.interop.ScalaCollections.toScala;
import static java.util.Collections.singletonList;

import dev.sluice.client.DeclinedException;
import dev.sluice.client.settings.Mode;
import dev.sluice.protocol.Reason;
import dev.sluice.spark.translate.ChainTranslator;
import dev.sluice.spark.translate.ScanChain;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;

/**
 * Decides how much of one chain is pushed, and rebuilds it around a Sluice node. The node's child always keeps the
 * whole original filter, so a fallback evaluates exactly what stock Spark would.
 */
final class ChainPlanner {
    private final ScanChain chain;
    private final ScanChain rows;
    private final Mode mode;
    private final OptionalInt limitAbove;
    private final Explanation explanation = new Explanation();

    ChainPlanner(ScanChain chain, Mode mode, OptionalInt limitAbove) {
        this.chain = chain;
        this.rows = chain.withoutAggregate();
        this.mode = mode;
        this.limitAbove = limitAbove;
    }

    SparkPlan plan(boolean inputFileRead) {
        try {
            new ScanSettings(chain.scan).requireSupported();
            if (inputFileRead) {
                throw new DeclinedException(Reason.UNSUPPORTED_SCAN, "input_file_name() and its kin");
            }
            return push();
        } catch (DeclinedException e) {
            explanation.addNotPushed(e.reason(), e.detail());
            return replace(chain.top(), chain.scan, linked(new SluiceSkippedExec(chain.scan, explanation), chain.scan));
        }
    }

    private SparkPlan push() throws DeclinedException {
        for (Expression conjunct : chain.conjuncts()) {
            // Each start of the fallback would begin its sequence again.
            if (!conjunct.deterministic()) {
                throw new DeclinedException(Reason.NONDETERMINISTIC, conjunct.toString());
            }
        }
        FilterParts filter = new FilterParts(chain, explanation);
        if (chain.aggregate != null && canPushAggregate(filter)) {
            return pushAggregate(chain.aggregate, filter);
        }
        boolean pushesLimit = chain.aggregate == null
                && filter.residual.isEmpty()
                && rows.projections().stream().allMatch(Expression::deterministic);
        OptionalInt limit = pushesLimit ? limitAbove : OptionalInt.empty();
        if (mode == Mode.AUTO && !filter.discardsRows() && !limit.isPresent()) {
            throw new DeclinedException(Reason.NOTHING_TO_DISCARD, "no selective filter, aggregate or limit to push");
        }
        return replace(chain.top(), rows.top(), pushRows(filter, limit));
    }

    private boolean canPushAggregate(FilterParts filter) {
        try {
            if (!filter.residual.isEmpty()) {
                throw new DeclinedException(Reason.UNSUPPORTED_AGGREGATE, "part of the filter stays in Spark");
            }
            ChainTranslator.forPlanning(chain).addOutput();
            return true;
        } catch (DeclinedException e) {
            explanation.addNotPushed(e.reason(), "aggregate: " + e.detail());
            return false;
        }
    }

    private SparkPlan pushAggregate(BaseAggregateExec aggregate, FilterParts filter) {
        explanation.addPushed("Filters", filter.pushed);
        explanation.addPushed("Keys", toJava(aggregate.groupingExpressions()));
        explanation.addPushed("Aggregates", toJava(aggregate.aggregateExpressions()));
        Pushdown pushdown = new Pushdown(filter.residual, OptionalInt.empty(), explanation);
        return linked(new SluiceScanExec(chain.top(), pushdown), chain.top());
    }

    private SparkPlan pushRows(FilterParts filter, OptionalInt limit) throws DeclinedException {
        boolean pushesProjection = filter.residual.isEmpty() && canPushProjection();
        SparkPlan child = pushesProjection ? rows.top() : projectColumns(columnsNeededAbove(filter.residual));
        explanation.addPushed("Filters", filter.pushed);
        explanation.addPushed("Columns", pushesProjection ? rows.projections() : toJava(child.output()));
        limit.ifPresent(count -> explanation.addPushed("Limit", singletonList(count)));

        SparkPlan plan =
                linked(new SluiceScanExec(child, new Pushdown(filter.residual, limit, explanation)), rows.top());
        if (!filter.residual.isEmpty()) {
            Expression condition = filter.residual.stream().reduce(And::new).get();
            plan = linked(new FilterExec(condition, plan), rows.top());
        }
        if (pushesProjection || rows.project == null || isSameColumns(rows.projections(), plan)) {
            return plan;
        }
        return rows.project.withNewChildren(toScala(singletonList(plan)));
    }

    /** Spark evaluates a projection only for the rows that a later operator uses, so one that can raise stays there. */
    private boolean canPushProjection() {
        try {
            ChainTranslator.forPlanning(rows).addOutput();
            return rows.projections().stream().noneMatch(ChainTranslator::canRaise);
        } catch (DeclinedException e) {
            return false;
        }
    }

    private List<Attribute> columnsNeededAbove(List<Expression> residual) throws DeclinedException {
        Map<ExprId, Attribute> available = new LinkedHashMap<>();
        toJava(rows.filtered().output()).forEach(column -> available.put(column.exprId(), column));
        List<Expression> users = rows.projections();
        users.addAll(residual);
        List<Attribute> needed = new ArrayList<>();
        ChainTranslator trial = ChainTranslator.forPlanning(rows);
        for (Expression user : users) {
            for (Attribute reference : toJava(user.references().toSeq())) {
                Attribute column = available.remove(reference.exprId());
                if (column != null) {
                    trial.addProjection(column);
                    needed.add(column);
                }
            }
        }
        return needed;
    }

    private SparkPlan projectColumns(List<Attribute> columns) {
        SparkPlan filtered = rows.filtered();
        return isSameColumns(columns, filtered)
                ? filtered
                : linked(new ProjectExec(toScala(columns), filtered), rows.top());
    }

    private static boolean isSameColumns(List<? extends Expression> projections, SparkPlan plan) {
        return projections.equals(toJava(plan.output()));
    }

    /** Adaptive execution finds a node's logical plan through its tags. */
    private static SparkPlan linked(SparkPlan node, SparkPlan original) {
        node.copyTagsFrom(original);
        return node;
    }

    @SuppressWarnings("ReferenceEquality")
    private static SparkPlan replace(SparkPlan node, SparkPlan target, SparkPlan replacement) {
        return node == target ? replacement : node.mapChildren(child -> replace(child, target, replacement));
    }
}
