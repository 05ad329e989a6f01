package dev.sluice.spark.plan;

import static dev.sluice.spark.interop.ScalaCollections.toJava;
import static dev.sluice.spark.interop.ScalaCollections.toScala;
import static java.util.Collections.singletonList;
import static java.util.Objects.requireNonNull;

import dev.sluice.client.DeclinedException;
import dev.sluice.client.settings.ClientSettings;
import dev.sluice.client.settings.Mode;
import dev.sluice.estimator.Decision;
import dev.sluice.protocol.Reason;
import dev.sluice.spark.translate.ChainTranslator;
import dev.sluice.spark.translate.ScanChain;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;
import org.jspecify.annotations.Nullable;

/**
 * Decides how much of one chain is pushed, and rebuilds it around a Sluice node. The node's child always keeps the
 * whole original filter, so a fallback evaluates exactly what stock Spark would.
 */
final class ChainPlanner {
    private final ScanChain chain;
    private final ScanChain rows;
    private final ClientSettings settings;
    private final @Nullable SparkPlan parent;
    private final Explanation explanation = new Explanation();

    ChainPlanner(ScanChain chain, ClientSettings settings, @Nullable SparkPlan parent) {
        this.chain = chain;
        this.rows = chain.withoutAggregate();
        this.settings = settings;
        this.parent = parent;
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
            return replace(chain.top(), chain.source(), SkippedScans.mark(chain.scan, explanation));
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
        RowLimit limit = chain.aggregate == null && filter.residual.isEmpty() ? pushableLimit() : null;
        if (settings.mode() == Mode.AUTO
                && !filter.discardsRows()
                && limit == null
                && chain.joinFilters().isEmpty()) {
            throw new DeclinedException(Reason.NOTHING_TO_DISCARD, "no selective filter, aggregate or limit to push");
        }
        return replace(chain.top(), rows.top(), pushRows(filter, limit));
    }

    private boolean canPushAggregate(FilterParts filter) {
        try {
            if (!filter.residual.isEmpty()) {
                throw new DeclinedException(Reason.UNSUPPORTED_AGGREGATE, "part of the filter stays in Spark");
            }
            // Agents return groups in no order. A shuffle ends any order, but another parent may count on it.
            if (chain.top().outputOrdering().nonEmpty() && !(parent instanceof ShuffleExchangeExec)) {
                throw new DeclinedException(Reason.UNSUPPORTED_AGGREGATE, "the plan relies on the order of its groups");
            }
            RepeatableOutput.requireMergeable(chain.top());
            ChainTranslator.forPlanning(chain).addOutput();
            return true;
        } catch (DeclinedException e) {
            explanation.addNotPushed(e.reason(), "aggregate: " + e.detail());
            return false;
        }
    }

    private SparkPlan pushAggregate(BaseAggregateExec aggregate, FilterParts filter) throws DeclinedException {
        Pushdown pushdown = worthwhile(chain.top(), filter, null);
        explainFilters(filter);
        explanation.addPushed("Keys", toJava(aggregate.groupingExpressions()));
        explanation.addPushed("Aggregates", toJava(aggregate.aggregateExpressions()));
        SparkPlan groups = linked(new SluiceScanExec(chain.top(), pushdown), chain.top());
        return RepeatableOutput.isRequired(groups.conf())
                ? linked(RepeatableOutput.merge(aggregate, groups), chain.top())
                : groups;
    }

    private @Nullable RowLimit pushableLimit() {
        RowLimit limit = RowLimit.setBy(parent);
        if (limit == null || !rows.projections().stream().allMatch(Expression::deterministic)) {
            return null;
        }
        try {
            if (limit.isTopN()) {
                ChainTranslator trial = ChainTranslator.forPlanning(rows);
                trial.addOutput();
                limit.addTo(trial, rows);
            }
            return limit;
        } catch (DeclinedException e) {
            explanation.addNotPushed(e.reason(), "top-N: " + e.detail());
            return null;
        }
    }

    private SparkPlan pushRows(FilterParts filter, @Nullable RowLimit limit) throws DeclinedException {
        // A top-N uses every row, so Spark evaluates its projection for all of them too.
        boolean pushesProjection =
                (limit != null && limit.isTopN()) || (filter.residual.isEmpty() && canPushProjection());
        if (pushesProjection) {
            return scanNode(rows.top(), rows.projections(), filter, limit);
        }
        NeededColumns needed = new NeededColumns(rows.filtered(), filter.residual);
        List<NamedExpression> projections = new ArrayList<>();
        rows.projections().forEach(projection -> projections.add((NamedExpression) needed.rewrite(projection)));
        Optional<Expression> residual =
                filter.residual.stream().map(needed::rewrite).reduce(And::new);
        ChainTranslator trial = ChainTranslator.forPlanning(rows);
        for (NamedExpression column : needed.columns()) {
            trial.addProjection((Expression) column);
        }

        SparkPlan plan = scanNode(project(needed.columns(), rows.filtered()), needed.columns(), filter, limit);
        if (residual.isPresent()) {
            plan = linked(new FilterExec(residual.get(), plan), rows.top());
        }
        return rows.project == null ? plan : project(projections, plan);
    }

    private SparkPlan scanNode(SparkPlan child, List<?> columns, FilterParts filter, @Nullable RowLimit limit)
            throws DeclinedException {
        Pushdown pushdown = worthwhile(child, filter, limit);
        explainFilters(filter);
        explanation.addPushed("Columns", columns);
        if (limit != null) {
            explanation.addPushed("Limit", singletonList(limit.count));
            explanation.addPushed("Order", limit.orderOver(rows));
        }
        return linked(new SluiceScanExec(child, pushdown), rows.top());
    }

    private void explainFilters(FilterParts filter) {
        explanation.addPushed("Filters", filter.pushed);
        explanation.addPushed("JoinFilters", chain.joinFilters());
    }

    /** Declines unless pushing the sub-plan is expected to pay. */
    private Pushdown worthwhile(SparkPlan pushed, FilterParts filter, @Nullable RowLimit limit)
            throws DeclinedException {
        Pushdown pushdown = new Pushdown(filter.residual, limit, explanation);
        if (settings.mode() == Mode.AUTO) {
            Decision decision =
                    new PlannedChain(requireNonNull(ScanChain.endingAt(pushed)), pushdown, settings).decide();
            explanation.decision = decision;
            Reason declinedAs = decision.declinedAs();
            if (declinedAs != null) {
                throw new DeclinedException(declinedAs, "the whole scan");
            }
        }
        return pushdown;
    }

    /** Spark evaluates a projection only for the rows that a later operator uses, so one that can raise stays there. */
    private boolean canPushProjection() {
        try {
            ChainTranslator trial = ChainTranslator.forPlanning(rows);
            trial.addOutput();
            return trial.projectionsAreHarmless();
        } catch (DeclinedException e) {
            return false;
        }
    }

    private SparkPlan project(List<NamedExpression> columns, SparkPlan input) {
        return columns.equals(toJava(input.output()))
                ? input
                : linked(new ProjectExec(toScala(columns), input), rows.top());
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
