package dev.sluice.spark.plan;

import static dev.sluice.spark.interop.ScalaCollections.toJava;

import dev.sluice.client.DeclinedException;
import dev.sluice.protocol.Limits;
import dev.sluice.spark.translate.ChainTranslator;
import dev.sluice.spark.translate.ScanChain;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.PlanExpression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.execution.CollectLimitExec;
import org.apache.spark.sql.execution.LimitExec;
import org.apache.spark.sql.execution.LocalLimitExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.TakeOrderedAndProjectExec;
import org.jspecify.annotations.Nullable;

/** How many of a chain's rows the operator above it keeps and, for a top-N, by which order. */
final class RowLimit implements Serializable {
    private static final long serialVersionUID = 1;

    final int count;
    /** Bound to the chain's output by position, so that plans with the same result have equal limits. */
    private final List<SortOrder> order;

    private RowLimit(int count, List<SortOrder> order) {
        this.count = count;
        this.order = order;
    }

    /** Each of these operators already counts the rows of its offset. With only an offset, the count is negative. */
    static @Nullable RowLimit setBy(@Nullable SparkPlan parent) {
        if (parent instanceof TakeOrderedAndProjectExec) {
            return topOf((TakeOrderedAndProjectExec) parent);
        }
        int count = parent instanceof LocalLimitExec || parent instanceof CollectLimitExec
                ? ((LimitExec) parent).limit()
                : 0;
        return count > 0 ? new RowLimit(count, Collections.emptyList()) : null;
    }

    boolean isTopN() {
        return !order.isEmpty();
    }

    /** The chain's output must have been added. */
    void addTo(ChainTranslator translator, ScanChain chain) throws DeclinedException {
        translator.fragment().limit(count);
        for (SortOrder key : orderOver(chain)) {
            translator.addSortKey(key);
        }
    }

    /** The order as expressions over the scan's output. */
    List<SortOrder> orderOver(ScanChain chain) {
        List<Expression> projections = chain.projections();
        List<SortOrder> keys = new ArrayList<>();
        order.forEach(key -> keys.add((SortOrder) unbind(key, projections)));
        return keys;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RowLimit && count == ((RowLimit) other).count && order.equals(((RowLimit) other).order);
    }

    @Override
    public int hashCode() {
        return Objects.hash(count, order);
    }

    /**
     * Spark takes the first rows of a child that is already sorted, and agents return theirs in no order. A subquery in
     * a key belongs to the operator above, so its value would not reach the fragment.
     */
    private static @Nullable RowLimit topOf(TakeOrderedAndProjectExec top) {
        if (top.limit() <= 0
                || top.limit() > Limits.MAX_TOP_N
                || top.child().outputOrdering().nonEmpty()
                || top.sortOrder().exists(key -> key.exists(part -> part instanceof PlanExpression))) {
            return null;
        }
        List<Attribute> input = toJava(top.child().output());
        List<SortOrder> order = new ArrayList<>();
        toJava(top.sortOrder()).forEach(key -> order.add((SortOrder) bind(key, input)));
        return order.isEmpty() ? null : new RowLimit(top.limit(), order);
    }

    private static Expression bind(Expression key, List<Attribute> input) {
        for (int position = 0; position < input.size(); position++) {
            if (key instanceof Attribute && input.get(position).semanticEquals(key)) {
                return new BoundReference(position, key.dataType(), true);
            }
        }
        return key.mapChildren(child -> bind(child, input));
    }

    private static Expression unbind(Expression bound, List<Expression> projections) {
        if (!(bound instanceof BoundReference)) {
            return bound.mapChildren(child -> unbind(child, projections));
        }
        Expression projection = projections.get(((BoundReference) bound).ordinal());
        return projection instanceof Alias ? ((Alias) projection).child() : projection;
    }
}
