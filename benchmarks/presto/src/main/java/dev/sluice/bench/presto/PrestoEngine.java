package dev.sluice.bench.presto;

import static java.util.Objects.requireNonNull;

import dev.sluice.bench.BenchException;
import dev.sluice.bench.runner.Answer;
import dev.sluice.bench.runner.Engine;
import dev.sluice.bench.runner.Outcome;
import dev.sluice.bench.runner.Pushdown;
import dev.sluice.bench.runner.RunnerServer;
import dev.sluice.bench.runner.ScanReport;
import dev.sluice.bench.runner.Workload;
import dev.sluice.testing.Folders;
import dev.sluice.testing.presto.FileMetastore;
import dev.sluice.testing.presto.PrestoClient;
import dev.sluice.testing.presto.PrestoServer;
import dev.sluice.testing.presto.Statement;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One Presto server. Stock is a catalog of its own Hive connector, and each other side a catalog of Sluice's over the same
 * metastore. Engine settings with a dot in their name are for the catalogs if they start with {@code hive.}, and else for the
 * server; the others are session properties.
 */
public final class PrestoEngine implements Engine {
    private static final String SCHEMA = "default";
    private static final Map<String, String> STOCK = Map.of("sluice.mode", "off");

    /** Presto's recommended options, on a heap that holds TPC-H's joins. */
    private static final List<String> JVM_OPTIONS = List.of(
            "-server",
            "-Xms8g",
            "-Xmx8g",
            "-XX:+UseG1GC",
            "-XX:G1HeapRegionSize=32M",
            "-XX:ReservedCodeCacheSize=512m",
            "-XX:+ExitOnOutOfMemoryError");

    private static final Map<String, String> DEFAULTS = Map.of(
            "query.max-memory-per-node", "5GB",
            "query.max-total-memory-per-node", "5GB",
            "task.concurrency", "2",
            "enable_dynamic_filtering", "true",
            "dynamic_filtering_max_per_driver_row_count", "100000",
            "dynamic_filtering_max_per_driver_size", "10MB");

    private final Path folder = Path.of(System.getProperty("java.io.tmpdir"), "presto");
    private final Map<String, String> settings = new TreeMap<>(DEFAULTS);
    private final Map<Map<String, String>, String> catalogs = new LinkedHashMap<>(Map.of(STOCK, "stock"));
    private String fileSystem = "";
    private @Nullable FileMetastore metastore;
    private @Nullable PrestoServer server;
    private @Nullable Statement last;
    private String lastSql = "";

    public static void main(String[] arguments) throws IOException, ClassNotFoundException {
        RunnerServer.serve(new PrestoEngine());
        System.exit(0);
    }

    @Override
    public String start(Map<String, String> hadoopSettings, int taskSlots, Map<String, String> engineSettings)
            throws IOException {
        settings.putAll(engineSettings);
        fileSystem = requireNonNull(hadoopSettings.get("fs.defaultFS"));
        Folders.delete(folder);
        metastore = new FileMetastore(folder.resolve("metastore"), SCHEMA);
        restart();
        Object version = run(STOCK, "SELECT node_version FROM system.runtime.nodes")
                .result()
                .rows()
                .get(0)
                .get(0);
        return "Presto " + String.valueOf(version).replaceFirst("-.*", "");
    }

    @Override
    public boolean exists(String path) throws IOException {
        requireNonNull(metastore)
                .addTable("probe", List.of("unused int"), List.of(), FileMetastore.Format.ORC, fileSystem + path);
        String error = client(STOCK).run("SELECT \"$path\" FROM probe LIMIT 1").error();
        return error == null || !error.startsWith("HIVE_FILE_NOT_FOUND");
    }

    /** Also gathers the statistics that Presto would have if it had written the table, without which it plans joins blindly. */
    @Override
    public void register(String name, List<String> columns, List<String> partitionColumns, Format format, String path) {
        try {
            requireNonNull(metastore)
                    .addTable(
                            name,
                            columns,
                            partitionColumns,
                            FileMetastore.Format.valueOf(format.name()),
                            fileSystem + path);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (!partitionColumns.isEmpty()) {
            run(STOCK, "CALL system.sync_partition_metadata('%s', '%s', 'ADD')".formatted(SCHEMA, name));
        }
        run(STOCK, "ANALYZE " + name);
    }

    @Override
    public double execute(Workload workload, Map<String, String> sluiceSettings) {
        lastSql = workload.clients().get(0);
        if (!workload.equals(Workload.of(lastSql))) {
            throw new BenchException("Concurrent queries need --engine spark.");
        }
        PrestoClient client = client(sluiceSettings);
        long start = System.nanoTime();
        last = client.run(lastSql.replaceFirst(";\\s*$", ""));
        return (System.nanoTime() - start) / 1e6;
    }

    /** Presto sums its statistics over the query, so all scans are reported as one. */
    @Override
    public Outcome outcome() {
        Statement statement = requireNonNull(last, "no query has run");
        Map<String, Long> statistics = client(STOCK).statistics(statement);
        long received = statistics.getOrDefault("sluice_bytes_received", 0L);
        Pushdown pushdown = new Pushdown(
                statistics.getOrDefault("sluice_units_served", 0L),
                PrestoClient.withPrefix("sluice_handed_back_", statistics),
                new TreeSet<>(PrestoClient.withPrefix("sluice_not_pushed_", statistics)
                        .keySet()),
                received,
                received + statistics.getOrDefault("sluice_bytes_saved", 0L));
        Answer answer = new Answer(
                lastSql,
                statement.result(),
                statement.error(),
                List.of(new ScanReport("", lastSql, received > 0, null, pushdown)));
        long hdfsBytes = statistics.getOrDefault("storageReadDataBytes", received) - received;
        return new Outcome(List.of(answer), hdfsBytes, statement.error() == null ? 0 : 1);
    }

    private Statement run(Map<String, String> side, String sql) {
        return client(side).run(sql).requireSuccess();
    }

    /** Presto reads its catalogs only at start-up, so a side's first query, which is a warm-up, restarts it. */
    private PrestoClient client(Map<String, String> side) {
        if (catalogs.putIfAbsent(side, "sluice" + catalogs.size()) == null) {
            try {
                restart();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        PrestoClient client = requireNonNull(server).client().in(requireNonNull(catalogs.get(side)), SCHEMA);
        for (Map.Entry<String, String> property :
                settingsWhere(name -> !name.contains(".")).entrySet()) {
            client = client.with(property.getKey(), property.getValue());
        }
        return client;
    }

    private void restart() throws IOException {
        if (server != null) {
            server.close();
        }
        Map<String, Map<String, String>> files = new TreeMap<>();
        catalogs.forEach((side, name) -> {
            Map<String, String> properties =
                    new TreeMap<>(requireNonNull(metastore).catalogProperties());
            properties.putAll(settingsWhere(key -> key.startsWith("hive.")));
            properties.putAll(side.equals(STOCK) ? Map.of() : side);
            properties.put("connector.name", side.equals(STOCK) ? "hive-hadoop2" : "sluice_hive");
            files.put(name, properties);
        });
        server = new PrestoServer(
                folder.resolve("server"),
                JVM_OPTIONS,
                settingsWhere(name -> name.contains(".") && !name.startsWith("hive.")),
                files);
    }

    private Map<String, String> settingsWhere(Predicate<String> name) {
        Map<String, String> chosen = new TreeMap<>(settings);
        chosen.keySet().removeIf(name.negate());
        return chosen;
    }
}
