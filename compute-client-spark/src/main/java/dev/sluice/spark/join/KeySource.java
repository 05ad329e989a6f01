package dev.sluice.spark.join;

import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.function.ToIntFunction;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.plans.physical.BroadcastMode;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.LimitExec;
import org.apache.spark.sql.execution.SampleExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.TakeOrderedAndProjectExec;
import org.apache.spark.sql.execution.adaptive.BroadcastQueryStageExec;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;
import org.apache.spark.sql.execution.columnar.InMemoryTableScanExec;
import org.apache.spark.sql.execution.exchange.BroadcastExchangeExec;
import org.apache.spark.sql.execution.exchange.ReusedExchangeExec;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeLike;
import org.apache.spark.sql.execution.joins.HashedRelationBroadcastMode;
import org.jspecify.annotations.Nullable;

/** A set of keys that is known before a scan starts: a key's values in those rows of a broadcast that meet conditions. */
final class KeySource {
    /** An exchange, or an adaptive plan's stage. */
    final SparkPlan broadcast;

    private final Expression key;
    /** What later joins ask of the broadcast's rows. */
    private final List<Restriction> conditions;

    private KeySource(SparkPlan broadcast, Expression key, List<Restriction> conditions) {
        this.broadcast = broadcast;
        this.key = key;
        this.conditions = conditions;
    }

    static boolean isBroadcast(SparkPlan node) {
        return node instanceof BroadcastExchangeExec || node instanceof BroadcastQueryStageExec;
    }

    /** Null unless the broadcast is a hash table, with the same rows wherever the plan names it. */
    static @Nullable KeySource of(SparkPlan broadcast, Expression key) {
        SparkPlan exchange = broadcast instanceof BroadcastQueryStageExec
                ? (SparkPlan) ((BroadcastQueryStageExec) broadcast).broadcast()
                : broadcast;
        BroadcastMode mode =
                exchange instanceof BroadcastExchangeExec ? ((BroadcastExchangeExec) exchange).mode() : null;
        boolean usable = mode instanceof HashedRelationBroadcastMode
                && !((HashedRelationBroadcastMode) mode).isNullAware()
                && exchange.deterministic()
                && !awaitsCacheStage(broadcast)
                && Keys.isOver(key, broadcast);
        return usable ? new KeySource(broadcast, key, emptyList()) : null;
    }

    /** The restrictions are on the broadcast's output. */
    KeySource meeting(List<Restriction> restrictions) {
        return new KeySource(broadcast, key, restrictions);
    }

    /** How many levels of conditions there are. */
    int depth() {
        return conditions.stream()
                .mapToInt(condition -> 1 + condition.source.depth())
                .max()
                .orElse(0);
    }

    /** Whether a stage can wait for the keys without waiting for a shuffle. */
    boolean isPrompt() {
        return !broadcast.exists(node -> node instanceof ShuffleExchangeLike
                || (node instanceof QueryStageExec && awaitsShuffle((QueryStageExec) node)));
    }

    /** False for a whole stored table. It usually holds every key that other tables refer to. */
    boolean isSelective() {
        return !conditions.isEmpty() || selects(broadcast);
    }

    /** @param inputs gives the position of a broadcast among the inputs of the node that will read it */
    BroadcastKeys bind(ToIntFunction<SparkPlan> inputs) {
        int input = inputs.applyAsInt(broadcast);
        List<KeyTest> tests = conditions.stream()
                .map(condition -> condition.bind(broadcast, inputs))
                .collect(toList());
        return new BroadcastKeys(input, Keys.bound(key, broadcast), tests);
    }

    /** Each copy of a cached table's scan becomes a stage of its own, so the copies of the broadcast would no longer be one. */
    private static boolean awaitsCacheStage(SparkPlan broadcast) {
        return broadcast.conf().adaptiveExecutionEnabled()
                && broadcast.exists(node -> node instanceof InMemoryTableScanExec);
    }

    /** A broadcast's stage exists only once the stages beneath it have finished. */
    private static boolean awaitsShuffle(QueryStageExec stage) {
        return !stage.isMaterialized() && !(stage instanceof BroadcastQueryStageExec);
    }

    private static boolean selects(SparkPlan node) {
        if (node instanceof QueryStageExec) {
            return selects(((QueryStageExec) node).plan());
        }
        if (node instanceof ReusedExchangeExec) {
            return selects(((ReusedExchangeExec) node).child());
        }
        if (node instanceof FileSourceScanExec) {
            return ((FileSourceScanExec) node).partitionFilters().exists(KeySource::selects);
        }
        return node.children().isEmpty()
                || node instanceof LimitExec
                || node instanceof TakeOrderedAndProjectExec
                || node instanceof SampleExec
                || (node instanceof FilterExec && selects(((FilterExec) node).condition()))
                || node.children().exists(KeySource::selects);
    }

    private static boolean selects(Expression condition) {
        return condition instanceof And
                ? condition.children().exists(KeySource::selects)
                : !(condition instanceof IsNotNull);
    }
}
