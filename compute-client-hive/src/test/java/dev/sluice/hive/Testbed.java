package dev.sluice.hive;

import dev.sluice.testing.Checkout;
import dev.sluice.testing.cluster.Cluster;
import dev.sluice.testing.hive.HiveSession;
import dev.sluice.testing.tables.ParquetDialect;
import dev.sluice.testing.tables.SharedTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * HDFS with the shared tables, its three agents, and Hive with the hook, started once for all test classes. Neither Tez
 * nor Hive retries here, so a query that succeeds had no failed task.
 */
final class Testbed implements AutoCloseable {
    final Cluster cluster;
    final SqlClient hive;
    private final Set<String> created = new HashSet<>();

    private Testbed() throws IOException {
        var folder = Checkout.resolve("compute-client-hive/target/cluster" + System.getProperty("other-hive", ""));
        cluster = Cluster.startWithSharedTables(
                folder, HiveUnderTest.IS_HIVE_3 ? ParquetDialect.LEGACY : ParquetDialect.CURRENT);
        cluster.startAgents();
        hive = new SqlClient(HiveUnderTest.start(settings(), folder));
        hive.run("CREATE DATABASE parquet");
        hive.run("CREATE DATABASE orc");
    }

    /** For Hive with Tez in local mode. */
    Map<String, String> settings() {
        Map<String, String> settings = HiveSession.settingsIn("/local-hive.properties");
        settings.putAll(cluster.clientSettings());
        settings.put("sluice.port", Integer.toString(cluster.agentPort()));
        return settings;
    }

    /** Makes the database {@code parquet} or {@code orc} the current one, with the shared tables that the text names. */
    SqlClient use(String format, String text) {
        hive.run("USE " + format);
        for (SharedTable table : SharedTable.ALL) {
            if (text.matches("(?s).*\\b" + table.name() + "\\b.*")) {
                register(table);
                if (format.equals("orc")) {
                    copyToOrc(table);
                }
            }
        }
        return hive;
    }

    @Override
    public void close() throws IOException {
        hive.close();
        cluster.discard();
    }

    private void register(SharedTable table) {
        String name = "parquet." + table.name();
        if (created.add(name)) {
            // Hive 4.0 finds a NULL partition only if its column is a string.
            boolean startsAsStrings = HiveUnderTest.RELEASE.startsWith("4.0.");
            List<String> partitionColumns = startsAsStrings
                    ? table.partitionColumnNames().stream()
                            .map(column -> column + " string")
                            .toList()
                    : table.partitionColumns();
            hive.run("CREATE EXTERNAL TABLE %s %s STORED AS PARQUET LOCATION '%s'"
                    .formatted(name, columns(table, partitionColumns), cluster.uri() + table.path()));
            if (!partitionColumns.isEmpty()) {
                hive.run("MSCK REPAIR TABLE " + name);
            }
            if (startsAsStrings) {
                table.partitionColumns()
                        .forEach(column -> hive.run("ALTER TABLE %s PARTITION COLUMN (%s)".formatted(name, column)));
            }
        }
    }

    /** Written by Hive, in small stripes. Hive 3 can bound them only by size. */
    private void copyToOrc(SharedTable table) {
        String name = "orc." + table.name();
        if (created.add(name)) {
            hive.run(
                    "CREATE EXTERNAL TABLE %s %s STORED AS ORC TBLPROPERTIES ('orc.stripe.row.count' = '1000', 'orc.stripe.size' = '%d')"
                            .formatted(
                                    name,
                                    columns(table, table.partitionColumns()),
                                    HiveUnderTest.IS_HIVE_3 ? 1024 : 1 << 26));
            hive.runStock("INSERT INTO %s SELECT * FROM parquet.%s".formatted(name, table.name()));
        }
    }

    private static String columns(SharedTable table, List<String> partitionColumns) {
        String stored = "(" + String.join(", ", table.columns()) + ")";
        return partitionColumns.isEmpty()
                ? stored
                : stored + " PARTITIONED BY (" + String.join(", ", partitionColumns) + ")";
    }

    /** Supplies the testbed to constructors, and has JUnit close it after the last test. */
    static final class Resolver implements ParameterResolver {
        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
            return parameter.getParameter().getType() == Testbed.class;
        }

        @Override
        public Testbed resolveParameter(ParameterContext parameter, ExtensionContext context) {
            return context.getRoot()
                    .getStore(ExtensionContext.Namespace.GLOBAL)
                    .computeIfAbsent(Testbed.class, key -> start(), Testbed.class);
        }

        private static Testbed start() {
            try {
                return new Testbed();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
