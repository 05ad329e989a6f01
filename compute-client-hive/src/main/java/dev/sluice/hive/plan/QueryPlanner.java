package dev.sluice.hive.plan;

import dev.sluice.client.DeclinedException;
import dev.sluice.client.settings.ClientSettings;
import dev.sluice.hive.read.StoredFormat;
import dev.sluice.hive.route.RouteDesc;
import dev.sluice.hive.route.RouteOperator;
import dev.sluice.hive.version.Getters;
import dev.sluice.protocol.Reasons;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.ExplainTask;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.exec.tez.TezTask;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.TezWork;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Plans all scans of a query before it changes any, so that a failure leaves Hive's plan as it was. */
public final class QueryPlanner {
    private static final Logger LOG = LoggerFactory.getLogger(QueryPlanner.class);

    private final List<Vertex> vertices = new ArrayList<>();

    private final Set<Task<?>> seen = Collections.newSetFromMap(new IdentityHashMap<>());

    public QueryPlanner(List<Task<?>> roots) {
        collect(roots, false);
    }

    public boolean hasScans() {
        return !vertices.isEmpty();
    }

    public void rewrite(ClientSettings settings, HiveConf hive) throws IOException {
        List<Runnable> changes = new ArrayList<>();
        for (Vertex vertex : vertices) {
            for (Operator<?> root : Getters.roots(vertex.work)) {
                if (root instanceof TableScanOperator) {
                    changes.add(plan(vertex, (TableScanOperator) root, settings, hive));
                }
            }
        }
        changes.forEach(Runnable::run);
    }

    private Runnable plan(Vertex vertex, TableScanOperator scan, ClientSettings settings, HiveConf hive)
            throws IOException {
        MapWork work = vertex.work;
        RouteDesc route = new RouteDesc();
        RouteOperator operator = new RouteOperator(scan, route);
        try {
            Installation.requireUsable(hive);
            StoredFormat format = ScanChecks.requireSupported(work, scan.getConf(), hive);
            new ScanPlanner(vertex, scan, format, route).plan(settings, hive);
            if (!CounterBudget.hasRoom(vertex.graph, hive)) {
                route.omitCounters("NoCounters: raise " + CounterBudget.LIMIT + " in tez-site.xml");
            }
            return () -> {
                operator.insertAfter(scan);
                Getters.partitions(work).values().forEach(format::replaceReader);
            };
        } catch (DeclinedException e) {
            route.noteNotPushed(e, "the scan");
            LOG.info("Sluice leaves {} to Hive: {}", scan.getConf().getAlias(), Reasons.label(e.reason()));
            // A plan that will run stays exactly Hive's.
            return vertex.isExplained ? () -> operator.insertAfter(scan) : () -> {};
        }
    }

    private void collect(@Nullable List<Task<?>> tasks, boolean explained) {
        if (tasks == null) {
            return;
        }
        for (Task<?> task : tasks) {
            if (!seen.add(task)) {
                continue;
            }
            if (task instanceof ExplainTask) {
                collect(Getters.rootTasks(((ExplainTask) task).getWork()), true);
            } else if (task instanceof TezTask) {
                TezWork graph = ((TezTask) task).getWork();
                for (BaseWork work : graph.getAllWork()) {
                    // Subclasses merge or truncate files.
                    if (work.getClass() == MapWork.class) {
                        vertices.add(new Vertex((MapWork) work, graph, explained));
                    }
                }
            }
            collect(task.getDependentTasks(), explained);
        }
    }
}
