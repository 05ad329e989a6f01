package dev.sluice.presto.plan;

import static java.util.Collections.emptyList;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import com.facebook.presto.spi.plan.AggregationNode;
import com.facebook.presto.spi.plan.PlanNode;
import com.facebook.presto.spi.relation.VariableReferenceExpression;
import dev.sluice.client.DeclinedException;
import dev.sluice.client.settings.Mode;
import dev.sluice.estimator.Decision;
import dev.sluice.presto.read.StoredFormat;
import dev.sluice.protocol.Fragments;
import dev.sluice.protocol.Reason;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides what to push for one scan, and returns the plan for that. */
final class ScanPlanner {
    private final ScanChain chain;
    private final Planning planning;
    private final Notes notes = new Notes();

    ScanPlanner(ScanChain chain, Planning planning) {
        this.chain = chain;
        this.planning = planning;
    }

    PlanNode plan() {
        try {
            StoredFormat format = ScanChecks.requirePushable(chain, planning);
            FilterParts filter = new FilterParts(chain, planning, notes);
            if (!filter.pushed.isEmpty()) {
                notes.pushed(
                        "Filters",
                        filter.pushed.stream().map(planning::describe).collect(toList()));
            }
            Translation translation = filtered(filter);
            Rewrite rewrite = chain.reducer == null ? null : reduced(translation, filter);
            if (rewrite == null) {
                translation = filtered(filter);
                rewrite = new RowRewrite(chain, planning, translation, filter.residual);
            }
            addJoinKeys(translation, filter);
            if (planning.settings.mode() == Mode.AUTO) {
                requireWorthwhile(translation, format);
            }
            return rewrite.above(FilterRewrite.filteredScan(
                    chain, planning, translation, filter, rewrite.residual(), notes.ofPushedScan()));
        } catch (DeclinedException e) {
            planning.count(e.reason());
            return chain.annotated(notes.ofDeclinedScan(e));
        }
    }

    private Translation filtered(FilterParts filter) throws DeclinedException {
        Translation translation = new Translation(chain, planning);
        translation.addFilter(filter.pushed);
        return translation;
    }

    /** Null if the aggregate, limit or top-N stays with Presto. */
    private @Nullable Rewrite reduced(Translation translation, FilterParts filter) {
        boolean aggregates = chain.reducer instanceof AggregationNode;
        try {
            if (!filter.residual.isEmpty()) {
                throw new DeclinedException(
                        aggregates ? Reason.UNSUPPORTED_AGGREGATE : Reason.UNSUPPORTED_EXPRESSION,
                        "part of the filter stays in Presto");
            }
            if (!aggregates) {
                Rewrite rows = new RowRewrite(chain, planning, translation, emptyList());
                FirstRows.push(chain, planning, translation, notes);
                return rows;
            }
            AggregationNode node = (AggregationNode) requireNonNull(chain.reducer);
            Rewrite groups = new AggregateRewrite(chain, planning, translation, node);
            notes.pushed("Keys", node.getGroupingKeys());
            notes.pushed(
                    "Aggregates",
                    node.getAggregations().values().stream()
                            .map(measure -> planning.describe(measure.getCall()))
                            .collect(toList()));
            return groups;
        } catch (DeclinedException e) {
            notes.notPushed(e, aggregates ? "aggregate" : "limit");
            return null;
        }
    }

    /** Rows that do not match could use up a limit. */
    private void addJoinKeys(Translation translation, FilterParts filter) {
        if (!translation.fragment.build().hasLimit()) {
            List<VariableReferenceExpression> keys =
                    filter.joinKeys().stream().filter(translation::addJoinKey).collect(toList());
            if (!keys.isEmpty()) {
                notes.pushed("JoinFilters", keys);
            }
        }
    }

    private void requireWorthwhile(Translation translation, StoredFormat format) throws DeclinedException {
        if (!Fragments.mayDiscard(translation.fragment.build())) {
            throw new DeclinedException(Reason.NOTHING_TO_DISCARD, "no filter, aggregate or limit to push");
        }
        Decision decision = PlannedTable.decide(chain, planning, translation, format);
        if (decision != null) {
            notes.decided(decision);
            Reason declinedAs = decision.declinedAs();
            if (declinedAs != null) {
                throw new DeclinedException(declinedAs, "by the estimate");
            }
        }
    }
}
