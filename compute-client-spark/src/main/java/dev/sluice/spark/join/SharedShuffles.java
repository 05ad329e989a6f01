package dev.sluice.spark.join;

import static dev.sluice.spark.interop.ScalaCollections.toJava;
import static java.util.Collections.singletonList;

import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** Closes to join filters the shuffles that Spark would run once for several users who want different rows. */
final class SharedShuffles {
    private final SparkPlan root;
    /** Pairs of a shuffle and what it has become. */
    private final IdentityHashMap<SparkPlan, SparkPlan> seen = new IdentityHashMap<>();

    private final Set<SparkPlan> closed = new HashSet<>();
    private @Nullable Set<LogicalPlan> shuffledBySubqueries;

    SharedShuffles(SparkPlan root) {
        this.root = root;
    }

    boolean isClosed(SparkPlan shuffle) {
        return closed.contains(shuffle.canonicalized())
                || logicalInput(shuffle).exists(shuffledBySubqueries()::contains);
    }

    /** Notes what a node has become, if it is a shuffle. */
    void add(SparkPlan node, SparkPlan rewritten) {
        if (node instanceof ShuffleExchangeExec) {
            seen.put(node, rewritten);
        }
    }

    /** For a sub-plan that has been planned by itself. */
    void addUnfiltered(SparkPlan planned) {
        forEachUnfiltered(planned, shuffle -> add(shuffle, shuffle));
    }

    /** Returns whether the plan must be rewritten, because equal shuffles have become different. */
    boolean closeThoseThatDiverged() {
        int before = closed.size();
        if (seen.values().stream().anyMatch(SharedShuffles::hasJoinFilters)) {
            Map<SparkPlan, SparkPlan> first = new HashMap<>();
            seen.forEach((shuffle, rewritten) -> {
                if (!first.computeIfAbsent(shuffle.canonicalized(), absent -> rewritten)
                        .sameResult(rewritten)) {
                    closed.add(shuffle.canonicalized());
                }
            });
        }
        seen.clear();
        return closed.size() > before;
    }

    /** Subqueries have been planned already, with Sluice's nodes, so only their logical plans can be compared. */
    private Set<LogicalPlan> shuffledBySubqueries() {
        if (shuffledBySubqueries == null) {
            Set<LogicalPlan> inputs = new HashSet<>();
            for (SparkPlan subquery : toJava(root.subqueriesAll())) {
                forEachUnfiltered(subquery, shuffle -> logicalInput(shuffle).foreach(inputs::add));
            }
            shuffledBySubqueries = inputs;
        }
        return shuffledBySubqueries;
    }

    private static Option<LogicalPlan> logicalInput(SparkPlan shuffle) {
        return shuffle.children().head().logicalLink().map(LogicalPlan::canonicalized);
    }

    private static boolean hasJoinFilters(SparkPlan plan) {
        return plan.exists(node -> node instanceof SluiceJoinKeysExec);
    }

    private static void forEachUnfiltered(SparkPlan top, Consumer<SparkPlan> action) {
        if (top instanceof ShuffleExchangeExec && !hasJoinFilters(top)) {
            action.accept(top);
        }
        List<SparkPlan> inputs = top instanceof AdaptiveSparkPlanExec
                ? singletonList(((AdaptiveSparkPlanExec) top).initialPlan())
                : toJava(top.children());
        inputs.forEach(input -> forEachUnfiltered(input, action));
    }
}
