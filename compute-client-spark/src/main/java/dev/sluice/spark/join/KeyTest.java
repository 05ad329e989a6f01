package dev.sluice.spark.join;

import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.SparkPlan;
import org.jspecify.annotations.Nullable;

/** Asks that a row's key be among a broadcast's. The key is bound to the row's columns by position. */
public final class KeyTest implements Serializable {
    private static final long serialVersionUID = 1;

    final Expression key;
    final BroadcastKeys keys;

    KeyTest(Expression key, BroadcastKeys keys) {
        this.key = key;
        this.keys = keys;
    }

    String describe(SparkPlan rows, List<SparkPlan> inputs) {
        return Keys.unbound(key, rows) + " IN " + keys.describe(inputs);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof KeyTest
                && key.semanticEquals(((KeyTest) other).key)
                && keys.equals(((KeyTest) other).keys);
    }

    @Override
    public int hashCode() {
        return 31 * key.semanticHash() + keys.hashCode();
    }
}
