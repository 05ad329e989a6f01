package dev.sluice.bench.spark;

import dev.sluice.bench.runner.Pushdown;
import dev.sluice.bench.runner.ScanReport;
import dev.sluice.bench.runner.ScanReport.Estimate;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/** Reads a Sluice node as a user can: from its line in EXPLAIN, and from its metrics. */
final class ScanReports {
    private static final String HANDED_BACK = "handedBack.";
    private static final Pattern NOT_PUSHED = Pattern.compile("NotPushed\\((\\w+)\\)");
    private static final Pattern ESTIMATE = Pattern.compile("estimate=([0-9.]+(?:[eE][-+]?\\d+)?) \\((\\w+)\\)");
    /** Spark numbers attributes and subqueries anew each time that it plans. */
    private static final Pattern NUMBERING = Pattern.compile("(?:ReusedSubquery )?Subquery \\S+ \\[id=#\\d+]|#\\d+L?");

    private ScanReports() {}

    /** The chain of single children that starts at the given top leads through the node to its file scan. */
    static ScanReport of(SparkPlan node, SparkPlan topOfChain) {
        // A partial aggregate lies beneath the node if it is pushed, and above it if not.
        String aggregate = "";
        SparkPlan step = topOfChain;
        for (; !step.children().isEmpty(); step = step.children().head()) {
            if (step instanceof BaseAggregateExec partial) {
                aggregate = " by " + partial.groupingExpressions().mkString(", ") + ": "
                        + partial.aggregateExpressions().mkString(", ");
            }
        }
        String table = step.nodeName();
        String reads = "";
        if (step instanceof FileSourceScanExec scan) {
            table = scan.relation().location().rootPaths().head().getName();
            reads = " " + scan.output().mkString(", ") + " where "
                    + scan.dataFilters().mkString(", ");
        }
        String line = node.simpleString(Integer.MAX_VALUE);
        return new ScanReport(
                table,
                NUMBERING.matcher(table + reads + aggregate).replaceAll(""),
                node.nodeName().equals("SluiceScan"),
                estimateIn(line),
                pushdown(node, line));
    }

    private static @Nullable Estimate estimateIn(String line) {
        Matcher found = ESTIMATE.matcher(line);
        return found.find() ? new Estimate(Double.parseDouble(found.group(1)), found.group(2)) : null;
    }

    private static Pushdown pushdown(SparkPlan node, String line) {
        Map<String, Long> metrics = new TreeMap<>();
        Map<String, Long> handedBack = new TreeMap<>();
        CollectionConverters.asJava(node.metrics()).forEach((name, metric) -> {
            metrics.put(name, metric.value());
            if (name.startsWith(HANDED_BACK) && metric.value() > 0) {
                handedBack.put(name.substring(HANDED_BACK.length()), metric.value());
            }
        });
        Set<String> notPushed =
                NOT_PUSHED.matcher(line).results().map(found -> found.group(1)).collect(Collectors.toSet());
        long received = metrics.getOrDefault("bytesReceived", 0L);
        return new Pushdown(
                metrics.getOrDefault("unitsServed", 0L),
                handedBack,
                notPushed,
                received,
                received + metrics.getOrDefault("bytesSaved", 0L));
    }
}
