package dev.sluice.bench.hive;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.sluice.bench.BenchException;
import dev.sluice.bench.runner.Answer;
import dev.sluice.bench.runner.Engine;
import dev.sluice.bench.runner.Outcome;
import dev.sluice.bench.runner.Pushdown;
import dev.sluice.bench.runner.RunnerServer;
import dev.sluice.bench.runner.ScanReport;
import dev.sluice.bench.runner.Workload;
import dev.sluice.testing.cases.QueryResult;
import dev.sluice.testing.hive.HiveSession;
import dev.sluice.testing.hive.Statement;
import dev.sluice.testing.process.Commands;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hive.ql.Driver;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hive.common.util.HiveVersionInfo;
import org.apache.tez.common.counters.FileSystemCounter;
import org.jspecify.annotations.Nullable;

/** Hive on Tez, in two YARN containers. They get the shipped Sluice jar as a cluster's do, from hive.aux.jars.path. */
public final class HiveEngine implements Engine {
    private @Nullable HiveSession session;
    private @Nullable Outcome lastOutcome;

    public static void main(String[] arguments) throws IOException, ClassNotFoundException {
        RunnerServer.serve(new HiveEngine());
        System.exit(0);
    }

    @Override
    public String start(Map<String, String> hadoopSettings, int taskSlots, Map<String, String> engineSettings) {
        Path folder = Path.of(System.getProperty("java.io.tmpdir"));
        Path hiveJar = Commands.locationOf(Driver.class);
        Map<String, String> settings =
                LocalYarn.start(hadoopSettings, hiveJar + "," + hiveJar.resolveSibling("*"), folder);
        settings.putAll(HiveSession.settingsIn("/hive-benchmark.properties"));
        String opens = ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(option -> option.startsWith("--add-opens"))
                .collect(joining(" "));
        settings.put("tez.am.launch.cmd-opts", opens);
        settings.put("hive.tez.java.opts", opens);
        settings.put("hive.aux.jars.path", adapterJar().toUri().toString());
        settings.putAll(engineSettings);
        session = new HiveSession(settings, folder);
        return "Hive " + HiveVersionInfo.getVersion();
    }

    @Override
    public boolean exists(String path) throws IOException {
        return FileSystem.get(SessionState.getSessionConf()).exists(new org.apache.hadoop.fs.Path(path));
    }

    /** Also gathers the statistics that Hive would have if it had written the table, without which it plans joins blindly. */
    @Override
    public void register(String name, List<String> columns, List<String> partitionColumns, Format format, String path) {
        boolean isPartitioned = !partitionColumns.isEmpty();
        String partitions = isPartitioned ? "PARTITIONED BY (" + String.join(", ", partitionColumns) + ")" : "";
        runStock("CREATE EXTERNAL TABLE %s (%s) %s STORED AS %s LOCATION '%s'"
                .formatted(name, String.join(", ", columns), partitions, format, path));
        if (isPartitioned) {
            runStock("MSCK REPAIR TABLE " + name);
        }
        runStock("ANALYZE TABLE " + name + " COMPUTE STATISTICS" + (isPartitioned ? "" : " FOR COLUMNS"));
    }

    @Override
    public double execute(Workload workload, Map<String, String> sluiceSettings) {
        String sql = workload.clients().get(0);
        if (!workload.equals(Workload.of(sql))) {
            throw new BenchException("Concurrent queries need --engine spark.");
        }
        long start = System.nanoTime();
        try {
            Statement statement = requireNonNull(session).run(sql.replaceFirst(";\\s*$", ""), sluiceSettings);
            double millis = (System.nanoTime() - start) / 1e6;
            lastOutcome = outcome(sql, statement);
            return millis;
        } catch (IllegalStateException e) {
            // Nothing is retried, so a failed task is a failed query.
            Answer failed =
                    new Answer(sql, new QueryResult(List.of(), List.of()), String.valueOf(e.getCause()), List.of());
            lastOutcome = new Outcome(List.of(failed), 0, 1);
            return (System.nanoTime() - start) / 1e6;
        }
    }

    @Override
    public Outcome outcome() {
        return requireNonNull(lastOutcome, "no query has run");
    }

    /** Tez sums its counters over the query, so all scans are reported as one. */
    private static Outcome outcome(String sql, Statement statement) {
        Map<String, Long> counters = statement.counters(Statement.SLUICE_COUNTERS);
        long received = counters.getOrDefault("bytes_received", 0L);
        Pushdown pushdown = new Pushdown(
                counters.getOrDefault("units_served", 0L),
                statement.unitsHandedBack(),
                Set.of(),
                received,
                received + counters.getOrDefault("bytes_saved", 0L));
        ScanReport scans = new ScanReport("", sql, !counters.isEmpty(), null, pushdown);
        long hdfsBytes = statement.counters(FileSystemCounter.class.getName()).getOrDefault("HDFS_BYTES_READ", 0L);
        QueryResult result = QueryResult.ofTabSeparated(statement.types(), statement.lines());
        return new Outcome(List.of(new Answer(sql, result, null, List.of(scans))), hdfsBytes, 0);
    }

    private void runStock(String sql) {
        requireNonNull(session).run(sql, Map.of("sluice.mode", "off"));
    }

    private static Path adapterJar() {
        try {
            return Commands.locationOf(Class.forName("dev.sluice.hive.SluiceHook"));
        } catch (ClassNotFoundException e) {
            throw new BenchException("The Sluice jar for Hive is not built. Run: mvn -DskipTests package");
        }
    }
}
