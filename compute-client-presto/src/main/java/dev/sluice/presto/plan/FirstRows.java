package dev.sluice.presto.plan;

import static java.util.Objects.requireNonNull;

import com.facebook.presto.common.type.CharType;
import com.facebook.presto.spi.plan.LimitNode;
import com.facebook.presto.spi.plan.Ordering;
import com.facebook.presto.spi.plan.TopNNode;
import com.facebook.presto.spi.relation.ConstantExpression;
import com.facebook.presto.spi.relation.RowExpression;
import com.facebook.presto.spi.relation.VariableReferenceExpression;
import dev.sluice.client.DeclinedException;
import dev.sluice.client.expression.Calls;
import dev.sluice.presto.translate.ScanColumns;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Limits;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.SortKey;
import dev.sluice.protocol.Types;
import java.util.ArrayList;
import java.util.List;

/** Pushes a limit or a top-N. Presto keeps its own, so agents only have to return enough rows. */
final class FirstRows {
    private FirstRows() {}

    static void push(ScanChain chain, Planning planning, Translation translation, Notes notes)
            throws DeclinedException {
        List<RowExpression> computed = new ArrayList<>();
        chain.projections.forEach(
                projection -> computed.addAll(projection.getAssignments().getExpressions()));
        if (!computed.stream().allMatch(planning::isDeterministic)) {
            throw new DeclinedException(Reason.NONDETERMINISTIC, "a projection below it");
        }
        if (chain.reducer instanceof LimitNode) {
            long rows = ((LimitNode) chain.reducer).getCount();
            translation.fragment.limit(rows);
            notes.pushed("Limit", rows);
            return;
        }
        TopNNode topN = (TopNNode) requireNonNull(chain.reducer);
        Calls.require(topN.getCount() <= Limits.MAX_TOP_N, "more than " + Limits.MAX_TOP_N + " rows");
        for (Ordering ordering : topN.getOrderingScheme().getOrderBy()) {
            VariableReferenceExpression variable = ordering.getVariable();
            Expression key = translation.ofProjections.translate(variable);
            // Presto puts -0.0 before 0.0, and orders a CHAR as if padded.
            Calls.require(
                    !Types.isFloating(key.getType()) && !(variable.getType() instanceof CharType),
                    "an order by " + variable.getType().getDisplayName());
            translation.fragment.orderBy(SortKey.newBuilder()
                    .setProjection(translation.project(key))
                    .setDescending(!ordering.getSortOrder().isAscending())
                    .setNullsFirst(ordering.getSortOrder().isNullsFirst())
                    .build());
            computed.remove(chain.definition(variable));
        }
        // Presto computes these for every row, and agents compute only the keys.
        Calls.require(
                computed.stream().allMatch(other -> ScanColumns.isPath(other) || other instanceof ConstantExpression),
                "another column could raise an error");
        translation.fragment.limit(topN.getCount());
        notes.pushed("TopN", topN.getCount());
    }
}
