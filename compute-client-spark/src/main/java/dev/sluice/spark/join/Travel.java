package dev.sluice.spark.join;

import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.aggregate.Complete$;
import org.apache.spark.sql.catalyst.expressions.aggregate.Final$;
import org.apache.spark.sql.catalyst.plans.physical.HashPartitioning;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.UnionExec;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;
import org.apache.spark.sql.execution.joins.BaseJoinExec;
import org.jspecify.annotations.Nullable;

/** How far keys may travel: turns restrictions on an operator's output into restrictions on one of its inputs. */
final class Travel {
    private Travel() {}

    /** Nothing passes an operator that is not named here, such as a limit, a sample, a window or a round-robin shuffle. */
    static List<Restriction> toInput(SparkPlan node, int input, List<Restriction> above) {
        List<Restriction> below = new ArrayList<>();
        if (above.isEmpty() || !node.expressions().forall(Expression::deterministic)) {
            return below;
        }
        boolean harmless = Harmless.isOperator(node);
        for (Restriction restriction : above) {
            Expression key = keyInInput(node, input, restriction, harmless);
            if (key != null) {
                below.add(restriction.beneath(key, harmless && !computesOverGroups(node)));
            }
        }
        return below;
    }

    private static @Nullable Expression keyInInput(SparkPlan node, int input, Restriction above, boolean harmless) {
        boolean mayMakeWrongRows = above.toleratesWrongRows && harmless;
        if (node instanceof FilterExec || (node instanceof SortExec && !((SortExec) node).global())) {
            return above.key;
        }
        if (node instanceof ShuffleExchangeExec) {
            // A row's partition must not depend on the other rows.
            return node.outputPartitioning() instanceof HashPartitioning && above.source.isPrompt() ? above.key : null;
        }
        if (node instanceof UnionExec) {
            return Keys.moved(above.key, node, node.children().apply(input));
        }
        if (node instanceof BaseJoinExec) {
            return keyInSide(JoinSide.bothOf((BaseJoinExec) node).get(input), above.key, mayMakeWrongRows);
        }
        return finishesGroups(node) && !mayMakeWrongRows ? null : Keys.beneath(above.key, node);
    }

    private static @Nullable Expression keyInSide(JoinSide side, Expression key, boolean mayMakeWrongRows) {
        if (Keys.isOver(key, side.input)) {
            return side.isInEveryRow() ? key : null;
        }
        JoinSide other = side.other();
        // A row that loses its match in an outer or anti join comes out in a form that stock Spark does not make.
        boolean passes = side.needsMatch() && other.isInEveryRow() && (other.needsMatch() || mayMakeWrongRows);
        return passes && Keys.isOver(key, other.input) ? other.equalOnOtherSide(key) : null;
    }

    private static boolean computesOverGroups(SparkPlan node) {
        return Keys.isGrouping(node)
                && ((BaseAggregateExec) node).aggregateExpressions().nonEmpty();
    }

    /** The earlier steps of an aggregate lie beneath this one, which has answered for them. */
    private static boolean finishesGroups(SparkPlan node) {
        return Keys.isGrouping(node)
                && ((BaseAggregateExec) node)
                        .aggregateExpressions()
                        .exists(call -> Final$.MODULE$.equals(call.mode()) || Complete$.MODULE$.equals(call.mode()));
    }
}
