package dev.sluice.bench.spark;

import dev.sluice.bench.runner.ScanReport;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;
import org.apache.spark.sql.execution.exchange.Exchange;
import scala.jdk.javaapi.CollectionConverters;

/** Finds Sluice's nodes in a plan, before or after it has run. A reused node is found once. */
final class PlanScans {
    private static final Set<String> SCAN_NODES = Set.of("SluiceScan", "SluiceSkipped");

    private final Set<SparkPlan> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private final List<ScanReport> scans = new ArrayList<>();

    private PlanScans() {}

    static List<ScanReport> in(SparkPlan plan) {
        PlanScans search = new PlanScans();
        search.visit(plan, plan);
        return search.scans;
    }

    /** A chain is a run of operators with one child each and no exchange among them. */
    private void visit(SparkPlan node, SparkPlan topOfChain) {
        if (!seen.add(node)) {
            return;
        }
        if (SCAN_NODES.contains(node.nodeName())) {
            scans.add(ScanReports.of(node, topOfChain));
        }
        if (node instanceof AdaptiveSparkPlanExec adaptive) {
            visit(adaptive.executedPlan());
            // A stage that turned out empty has run, but is no longer in the plan.
            CollectionConverters.asJava(adaptive.context().stageCache())
                    .values()
                    .forEach(this::visit);
        } else if (node instanceof QueryStageExec stage) {
            visit(stage.plan());
        }
        List<SparkPlan> children = CollectionConverters.asJava(node.children());
        boolean chainGoesOn = children.size() == 1 && !(node instanceof Exchange);
        children.forEach(child -> visit(child, chainGoesOn ? topOfChain : child));
        CollectionConverters.asJava(node.subqueries()).forEach(this::visit);
    }

    private void visit(SparkPlan root) {
        visit(root, root);
    }
}
