package dev.sluice.presto;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sluice.testing.Checkout;
import dev.sluice.testing.Folders;
import dev.sluice.testing.cluster.Cluster;
import dev.sluice.testing.presto.FileMetastore;
import dev.sluice.testing.presto.FileMetastore.Format;
import dev.sluice.testing.presto.PrestoClient;
import dev.sluice.testing.presto.PrestoServer;
import dev.sluice.testing.tables.SharedTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * HDFS, agents and a Presto server, shared by all tests. The schemas {@code parquet} and {@code orc} have the shared tables.
 * Each catalog of Sluice's has a twin of the stock connector's, with the same Hive properties.
 */
final class Testbed implements AutoCloseable {
    /** Sluice in mode {@code always}, since the tables are too small to pay. */
    static final String PLAIN = "plain";

    /** Another storage zone, names in place of positions, and HDFS's and the connector's access control. */
    static final String OTHER = "other";

    /** No agent listens on its port. */
    static final String NO_AGENT = "no_agent";

    static final class Resolver implements ParameterResolver {
        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
            return parameter.getParameter().getType() == Testbed.class;
        }

        @Override
        public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
            assumeTrue(System.getenv("JAVA8_HOME") != null, "Presto needs JAVA8_HOME");
            // A server that does not start is tried once.
            ExtensionContext.Store store = context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL);
            if (store.get(IOException.class) instanceof IOException failure) {
                throw new UncheckedIOException(failure);
            }
            try {
                return store.computeIfAbsent(Testbed.class, type -> start(), Testbed.class);
            } catch (UncheckedIOException e) {
                store.put(IOException.class, e.getCause());
                throw e;
            }
        }
    }

    final Cluster cluster;
    final Path folder = Checkout.resolve("compute-client-presto/target/testbed");
    private final Map<Format, FileMetastore> schemas = new EnumMap<>(Format.class);
    private final Set<SharedTable> copiedToOrc = new HashSet<>();
    private final PrestoServer server;

    private Testbed() throws IOException {
        Folders.delete(folder);
        cluster = Cluster.startWithSharedTables(folder.resolve("cluster"));
        cluster.startAgents();
        for (Format format : Format.values()) {
            schemas.put(format, new FileMetastore(folder.resolve("metastore"), schema(format)));
        }
        for (SharedTable table : SharedTable.ALL) {
            schemas.get(Format.PARQUET)
                    .addTable(
                            table.name(),
                            table.columns(),
                            table.partitionColumns(),
                            Format.PARQUET,
                            cluster.uri() + table.path());
        }
        server = new PrestoServer(
                folder.resolve("server"),
                List.of(
                        "-Xmx2g",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:ReservedCodeCacheSize=256m",
                        "-XX:+UseG1GC",
                        "-Duser.timezone=UTC"),
                Map.of("task.concurrency", "2"),
                catalogs());
        stock(Format.PARQUET)
                .run("CALL system.sync_partition_metadata('parquet', 'events', 'ADD')")
                .requireSuccess();
    }

    private static Testbed start() {
        try {
            return new Testbed();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The pair of catalogs, once the shared tables that the query names exist in that format. */
    Catalogs use(String catalog, Format format, String sql) {
        for (SharedTable table : SharedTable.ALL) {
            if (format == Format.ORC
                    && Pattern.compile("\\b" + table.name() + "\\b")
                            .matcher(sql)
                            .find()
                    && copiedToOrc.add(table)) {
                create(Format.ORC, table.name(), table.columns(), table.partitionColumns());
                stock(Format.ORC)
                        .with(".orc_optimized_writer_max_stripe_rows", "1000")
                        .with(".parquet_use_column_names", "true")
                        .run("INSERT INTO " + table.name() + " SELECT * FROM parquet." + table.name())
                        .requireSuccess();
            }
        }
        PrestoClient client = server.client();
        return new Catalogs(client.in(catalog + "_stock", schema(format)), client.in(catalog, schema(format)));
    }

    Catalogs use(Format format, String sql) {
        return use(PLAIN, format, sql);
    }

    PrestoClient stock(Format format) {
        return server.client().in(PLAIN + "_stock", schema(format));
    }

    FileMetastore metastore(Format format) {
        return schemas.get(format);
    }

    /** Adds an empty table on HDFS, and returns its folder's address. */
    String create(Format format, String name, List<String> columns, List<String> partitionColumns) {
        String location = cluster.uri() + "/" + schema(format) + "/" + name;
        try {
            schemas.get(format).addTable(name, columns, partitionColumns, format, location);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return location;
    }

    @Override
    public void close() {
        server.close();
        cluster.close();
    }

    private Map<String, Map<String, String>> catalogs() throws IOException {
        Path hadoop = folder.resolve("hdfs-site.xml");
        Files.writeString(
                hadoop,
                cluster.clientSettings().entrySet().stream()
                        .map(setting -> "<property><name>%s</name><value>%s</value></property>"
                                .formatted(setting.getKey(), setting.getValue()))
                        .collect(joining("", "<configuration>", "</configuration>")));
        Path rules = folder.resolve("rules.json");
        Files.writeString(rules, """
                {"schemas": [{"owner": true}], "sessionProperties": [{"allow": true}],
                 "tables": [{"user": "mallory", "privileges": []}, {"privileges": ["SELECT", "INSERT", "OWNERSHIP", "GRANT_SELECT"]}]}
                """);
        Map<String, String> plain = new TreeMap<>(schemas.get(Format.ORC).catalogProperties());
        plain.putAll(Map.of(
                "hive.config.resources",
                hadoop.toString(),
                "hive.non-managed-table-writes-enabled",
                "true",
                "hive.allow-drop-table",
                "true"));
        // So that a first INSERT makes the table's folder.
        plain.put("hive.temporary-staging-directory-enabled", "false");
        Map<String, String> other = new TreeMap<>(plain);
        other.remove("hive.allow-drop-table");
        other.putAll(Map.of(
                "hive.time-zone",
                "Asia/Kathmandu",
                "hive.orc.use-column-names",
                "true",
                "hive.parquet.use-column-names",
                "true",
                "hive.hdfs.impersonation.enabled",
                "true",
                "hive.metastore.user",
                System.getProperty("user.name"),
                "hive.security",
                "file",
                "security.config-file",
                rules.toString()));
        Map<String, Map<String, String>> catalogs = new TreeMap<>();
        addTwins(catalogs, PLAIN, plain, cluster.agentPort());
        addTwins(catalogs, OTHER, other, cluster.agentPort());
        addTwins(catalogs, NO_AGENT, plain, cluster.addAgents().port());
        return catalogs;
    }

    private static void addTwins(
            Map<String, Map<String, String>> catalogs, String name, Map<String, String> hive, int port) {
        Map<String, String> stock = new TreeMap<>(hive);
        stock.put("connector.name", "hive-hadoop2");
        catalogs.put(name + "_stock", stock);
        Map<String, String> sluice = new TreeMap<>(hive);
        sluice.putAll(Map.of(
                "connector.name",
                "sluice_hive",
                "sluice.mode",
                "always",
                "sluice.port",
                Integer.toString(port),
                "sluice.agent-timeout",
                "60s",
                "sluice.estimate-timeout",
                "20s",
                "sluice.min-scan-size",
                "256k"));
        catalogs.put(name, sluice);
    }

    private static String schema(Format format) {
        return format.name().toLowerCase(Locale.ROOT);
    }
}
