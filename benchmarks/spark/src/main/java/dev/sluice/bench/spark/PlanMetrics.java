package dev.sluice.bench.spark;

import dev.sluice.bench.runner.Pushdown;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;
import scala.jdk.javaapi.CollectionConverters;

/** Adds up what Sluice reports in a finished plan, counting a reused node once. */
final class PlanMetrics {
    private static final String HANDED_BACK = "handedBack.";
    /** As EXPLAIN shows a reason. */
    private static final Pattern NOT_PUSHED = Pattern.compile("NotPushed\\((\\w+)\\)");

    private final Set<SparkPlan> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Map<String, Long> metrics = new TreeMap<>();
    private final Set<String> notPushed = new TreeSet<>();

    void add(SparkPlan node) {
        if (!seen.add(node)) {
            return;
        }
        if (node.nodeName().startsWith("Sluice")) {
            CollectionConverters.asJava(node.metrics())
                    .forEach((name, metric) -> metrics.merge(name, metric.value(), Long::sum));
            NOT_PUSHED
                    .matcher(node.simpleString(Integer.MAX_VALUE))
                    .results()
                    .forEach(found -> notPushed.add(found.group(1)));
        }
        if (node instanceof AdaptiveSparkPlanExec adaptive) {
            add(adaptive.executedPlan());
            // A stage that turned out empty has run, but is no longer in the plan.
            CollectionConverters.asJava(adaptive.context().stageCache())
                    .values()
                    .forEach(this::add);
        } else if (node instanceof QueryStageExec stage) {
            add(stage.plan());
        }
        CollectionConverters.asJava(node.children()).forEach(this::add);
        CollectionConverters.asJava(node.subqueries()).forEach(this::add);
    }

    Pushdown total() {
        Map<String, Long> handedBack = new TreeMap<>();
        metrics.forEach((name, units) -> {
            if (name.startsWith(HANDED_BACK) && units > 0) {
                handedBack.put(name.substring(HANDED_BACK.length()), units);
            }
        });
        return new Pushdown(
                metrics.getOrDefault("unitsServed", 0L),
                handedBack,
                notPushed,
                metrics.getOrDefault("bytesReceived", 0L));
    }
}
