package dev.sluice.spark.join;

import java.util.function.ToIntFunction;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.SparkPlan;

/**
 * A fact about a node's output: a row whose key is NULL, or is not among the source's, has no effect on the query's
 * result, because a join above discards whatever comes of it. Any subset of such rows may therefore be left out, and a
 * retry may leave out another subset.
 */
final class Restriction {
    final Expression key;
    final KeySource source;
    /**
     * Whether such rows may also be ones that stock Spark never makes, such as the sum of half a group. That holds
     * while nothing between here and the join can raise an error.
     */
    final boolean toleratesWrongRows;

    Restriction(Expression key, KeySource source, boolean toleratesWrongRows) {
        this.key = key;
        this.source = source;
        this.toleratesWrongRows = toleratesWrongRows;
    }

    /** The same fact about an operator's input. */
    Restriction beneath(Expression inputKey, boolean operatorIsHarmless) {
        return new Restriction(inputKey, source, toleratesWrongRows && operatorIsHarmless);
    }

    KeyTest bind(SparkPlan node, ToIntFunction<SparkPlan> inputs) {
        return new KeyTest(Keys.bound(key, node), source.bind(inputs));
    }
}
