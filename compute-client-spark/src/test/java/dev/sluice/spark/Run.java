package dev.sluice.spark;

import static dev.sluice.spark.interop.ScalaCollections.toJava;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.spark.plan.SluiceScanExec;
import dev.sluice.testing.cases.QueryResult;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;
import org.apache.spark.sql.execution.columnar.InMemoryTableScanExec;
import org.apache.spark.sql.types.StructField;

/** A finished query: its answer, and the plan that gave it. */
record Run(QueryResult result, SparkPlan plan) {
    private static final String HANDED_BACK = "handedBack.";

    static Run of(Dataset<Row> query) {
        List<String> types = Arrays.stream(query.schema().fields())
                .map(StructField::toString)
                .toList();
        List<List<Object>> rows = query.collectAsList().stream()
                .<List<Object>>map(row -> toJava(row.toSeq()))
                .toList();
        return new Run(new QueryResult(types, rows), query.queryExecution().executedPlan());
    }

    /** For a plan that ran in some other way than by collecting its rows. */
    static Run withoutResult(SparkPlan plan) {
        return new Run(new QueryResult(List.of(), List.of()), plan);
    }

    Run assertSameAs(Run stock, boolean ordered) {
        assertThat(result.differenceFrom(stock.result, ordered)).as("%s", plan).isEmpty();
        return this;
    }

    Run assertServed() {
        assertThat(handedBack()).as("%s", plan).isEmpty();
        assertThat(metric("unitsServed")).as("units served by %s", plan).isPositive();
        return this;
    }

    Run assertLeftAlone(String reason, String detail) {
        assertThat(plan.toString()).contains("SluiceSkipped NotPushed(" + reason + "): [" + detail);
        assertThat(nodes(SluiceScanExec.class)).isEmpty();
        return this;
    }

    /** The sum over all pushed scans. */
    long metric(String key) {
        return metric(SluiceScanExec.class, key);
    }

    long metric(Class<? extends SparkPlan> type, String key) {
        return nodes(type).stream()
                .mapToLong(node -> node.metrics().apply(key).value())
                .sum();
    }

    /** Units by the label of their reason. */
    Map<String, Long> handedBack() {
        Map<String, Long> units = new TreeMap<>();
        for (SparkPlan scan : nodes(SluiceScanExec.class)) {
            for (String key : toJava(scan.metrics().keys())) {
                if (key.startsWith(HANDED_BACK) && metric(key) > 0) {
                    units.put(key.substring(HANDED_BACK.length()), metric(key));
                }
            }
        }
        return units;
    }

    /** Those of the final plan, subqueries and cached plans included. What is reused counts once. */
    <T extends SparkPlan> List<T> nodes(Class<T> type) {
        Set<SparkPlan> all = Collections.newSetFromMap(new IdentityHashMap<>());
        collect(plan, all);
        return all.stream().filter(type::isInstance).map(type::cast).toList();
    }

    private static void collect(SparkPlan node, Set<SparkPlan> all) {
        if (!all.add(node)) {
            return;
        }
        if (node instanceof AdaptiveSparkPlanExec adaptive) {
            collect(adaptive.executedPlan(), all);
        } else if (node instanceof QueryStageExec stage) {
            collect(stage.plan(), all);
        } else if (node instanceof InMemoryTableScanExec cached) {
            collect(cached.relation().cachedPlan(), all);
        }
        toJava(node.children()).forEach(child -> collect(child, all));
        toJava(node.subqueries()).forEach(subquery -> collect(subquery, all));
    }
}
