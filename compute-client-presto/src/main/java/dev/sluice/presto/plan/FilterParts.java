package dev.sluice.presto.plan;

import static java.util.Collections.singletonList;

import com.facebook.presto.common.function.OperatorType;
import com.facebook.presto.expressions.DynamicFilters;
import com.facebook.presto.expressions.LogicalRowExpressions;
import com.facebook.presto.spi.relation.RowExpression;
import com.facebook.presto.spi.relation.VariableReferenceExpression;
import dev.sluice.client.DeclinedException;
import dev.sluice.protocol.Reason;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A filter's conjuncts: those that agents evaluate, those that stay with Presto, and the places of dynamic filters. */
final class FilterParts {
    final List<RowExpression> pushed = new ArrayList<>();
    final List<RowExpression> residual = new ArrayList<>();
    final List<RowExpression> dynamic = new ArrayList<>();

    /** The pushed and the residual, in the order in which Presto evaluates them. */
    final List<RowExpression> evaluated = new ArrayList<>();

    FilterParts(ScanChain chain, Planning planning, Notes notes) throws DeclinedException {
        if (chain.filter == null) {
            return;
        }
        for (RowExpression conjunct : LogicalRowExpressions.extractConjuncts(chain.filter.getPredicate())) {
            if (DynamicFilters.isDynamicFilter(conjunct)) {
                dynamic.add(conjunct);
                continue;
            }
            if (!planning.isDeterministic(conjunct)) {
                throw new DeclinedException(Reason.NONDETERMINISTIC, planning.describe(conjunct));
            }
            evaluated.add(conjunct);
            try {
                new Translation(chain, planning).addFilter(singletonList(conjunct));
                pushed.add(conjunct);
            } catch (DeclinedException e) {
                residual.add(conjunct);
                notes.notPushed(e, planning.describe(conjunct));
            }
        }
    }

    /**
     * The variables that dynamic filters are about. Presto makes {@code build <= probe} into a strict bound, which drops rows
     * that match. Its own readers only prune by it, and agents would apply it to each row.
     */
    Set<VariableReferenceExpression> joinKeys() {
        Set<VariableReferenceExpression> keys = new LinkedHashSet<>();
        Set<VariableReferenceExpression> doubtful = new HashSet<>();
        for (RowExpression conjunct : dynamic) {
            DynamicFilters.DynamicFilterPlaceholder filter =
                    DynamicFilters.getPlaceholder(conjunct).get();
            boolean isStrict =
                    filter.getOperator() == OperatorType.LESS_THAN || filter.getOperator() == OperatorType.GREATER_THAN;
            if (filter.getInput() instanceof VariableReferenceExpression) {
                (isStrict ? doubtful : keys).add((VariableReferenceExpression) filter.getInput());
            }
        }
        keys.removeAll(doubtful);
        return keys;
    }
}
