package dev.sluice.spark.join;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;

import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.InputAdapter;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.WholeStageCodegenExec;
import org.apache.spark.sql.execution.adaptive.AQEShuffleReadExec;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;
import org.apache.spark.sql.execution.exchange.ReusedExchangeExec;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;
import org.apache.spark.sql.execution.joins.BaseJoinExec;

/** Where keys come from: finds the sets that hold a key's value in every row of a plan. */
final class KeySources {
    private KeySources() {}

    static List<KeySource> holding(Expression key, SparkPlan node) {
        if (KeySource.isBroadcast(node)) {
            KeySource source = KeySource.of(node, key);
            return source == null ? emptyList() : singletonList(source);
        }
        if (node instanceof BaseJoinExec) {
            return inJoin(key, (BaseJoinExec) node);
        }
        if (node instanceof QueryStageExec) {
            return holding(key, ((QueryStageExec) node).plan());
        }
        if (node instanceof ReusedExchangeExec) {
            SparkPlan original = ((ReusedExchangeExec) node).child();
            return holding(Keys.moved(key, node, original), original);
        }
        Expression beneath = passesRowsOn(node) ? key : Keys.beneath(key, node);
        return beneath == null ? emptyList() : holding(beneath, node.children().head());
    }

    private static List<KeySource> inJoin(Expression key, BaseJoinExec join) {
        List<KeySource> sources = new ArrayList<>();
        for (JoinSide side : JoinSide.bothOf(join)) {
            if (side.isInEveryRow() && Keys.isOver(key, side.input)) {
                sources.addAll(holding(key, side.input));
                Expression equal = side.needsMatch() ? side.equalOnOtherSide(key) : null;
                if (equal != null) {
                    sources.addAll(holding(equal, side.other().input));
                }
            }
        }
        return sources;
    }

    private static boolean passesRowsOn(SparkPlan node) {
        return node instanceof FilterExec
                || node instanceof SortExec
                || node instanceof ShuffleExchangeExec
                || node instanceof AQEShuffleReadExec
                || node instanceof WholeStageCodegenExec
                || node instanceof InputAdapter;
    }
}
