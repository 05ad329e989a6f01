package dev.sluice.bench.hive;

import dev.sluice.bench.runner.Engine;
import dev.sluice.bench.runner.Outcome;
import dev.sluice.bench.runner.Workload;
import dev.sluice.testing.cases.QueryResult;
import dev.sluice.testing.cluster.Cluster;
import dev.sluice.testing.tables.SharedTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The part of {@link YarnIT} that runs in namespaces of its own. It writes what it found to the file that it is given. */
public final class PrunedJoin {
    private static final Workload JOIN = Workload.of("""
            SELECT e.optype, sum(e.bytes) FROM events e JOIN calendar c ON e.pt_d = c.pt_d
            WHERE c.weekday = 'Thursday' AND e.bytes > 50000 GROUP BY e.optype
            """);

    private PrunedJoin() {}

    public static void main(String[] arguments) throws IOException {
        // YARN's threads would keep a failed run alive.
        Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
            Thread.currentThread().getThreadGroup().uncaughtException(thread, failure);
            Runtime.getRuntime().halt(1);
        });
        Path findings = Path.of(arguments[0]);
        Cluster cluster = Cluster.startWithSharedTables(findings.resolveSibling("cluster"));
        cluster.startAgents();
        HiveEngine hive = new HiveEngine();
        hive.start(
                cluster.clientSettings(),
                2,
                Map.of("sluice.port", Integer.toString(cluster.agentPort()), "sluice.agent-timeout", "30s"));
        for (SharedTable table : List.of(SharedTable.EVENTS, SharedTable.CALENDAR)) {
            hive.register(table.name(), table.columns(), table.partitionColumns(), Engine.Format.PARQUET, table.path());
        }
        QueryResult stock = run(hive, "off", true).answers().get(0).result();
        Outcome pruned = run(hive, "always", true);
        Outcome whole = run(hive, "always", false);
        Files.write(
                findings,
                List.of(
                        "rows=" + stock.rows().size(),
                        "difference="
                                + pruned.answers()
                                        .get(0)
                                        .result()
                                        .differenceFrom(stock, false)
                                        .orElse(""),
                        "handedBack=" + pruned.pushdown().unitsHandedBack(),
                        "servedWithPruning=" + pruned.pushdown().unitsServed(),
                        "servedWithout=" + whole.pushdown().unitsServed()));
        Runtime.getRuntime().halt(0);
    }

    private static Outcome run(HiveEngine hive, String mode, boolean prunes) {
        hive.execute(
                JOIN,
                Map.of(
                        "sluice.mode",
                        mode,
                        "hive.tez.dynamic.partition.pruning",
                        Boolean.toString(prunes),
                        "hive.tez.dynamic.semijoin.reduction",
                        "false"));
        return hive.outcome();
    }
}
