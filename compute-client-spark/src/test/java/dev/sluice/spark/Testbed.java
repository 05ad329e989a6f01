package dev.sluice.spark;

import static org.awaitility.Awaitility.await;

import dev.sluice.testing.cluster.Cluster;
import dev.sluice.testing.tables.SharedTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * HDFS with the shared tables, its three agents, and Spark with the extension, started once for all test classes. Spark
 * does not retry here, so a query that succeeds had no failed task.
 */
final class Testbed implements AutoCloseable {
    static final String REPEATABLE_SHUFFLES = "spark.sql.shuffle.orderIndependentChecksum.enableFullRetryOnMismatch";

    final Cluster cluster;
    private final SparkSession spark;
    private final Map<Map<String, String>, Session> separateSessions = new HashMap<>();
    private boolean hasOrcTables;

    private Testbed() throws IOException {
        cluster = Cluster.startWithSharedTables(Path.of("target/cluster").toAbsolutePath());
        cluster.startAgents();
        SparkSession.Builder builder = SparkSession.builder()
                .master("local[2]")
                .config("spark.sql.extensions", SluiceExtension.class.getName())
                .config("spark.sluice.port", cluster.agentPort())
                .config("spark.sluice.mode", "always")
                // A loaded build machine must not look like a frozen agent.
                .config("spark.sluice.agent-timeout", "30s")
                // The tables are tiny, and tests of what happens at run time must get that far.
                .config("spark.sluice.min-scan-size", "0")
                .config("spark.sluice.estimate-timeout", "0")
                // Its default differs between versions.
                .config(REPEATABLE_SHUFFLES, false)
                // Generated code that does not compile would otherwise only be slow.
                .config("spark.sql.codegen.fallback", false)
                .config("spark.ui.enabled", false)
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.sql.shuffle.partitions", 2)
                .config("spark.sql.warehouse.dir", cluster.uri() + "/warehouse")
                // Spark 4's defaults, so that a test means the same under Spark 3.5.
                .config("spark.sql.ansi.enabled", true)
                .config("spark.sql.parquet.datetimeRebaseModeInRead", "CORRECTED")
                .config("spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED")
                .config("spark.sql.parquet.int96RebaseModeInRead", "CORRECTED")
                .config("spark.sql.parquet.int96RebaseModeInWrite", "CORRECTED")
                // This rule drops stages without output from the plan, and their metrics with them.
                .config(
                        "spark.sql.adaptive.optimizer.excludedRules",
                        "org.apache.spark.sql.execution.adaptive.AQEPropagateEmptyRelation");
        cluster.clientSettings().forEach((key, value) -> builder.config("spark.hadoop." + key, value));
        spark = builder.getOrCreate();
        SharedTable.ALL.forEach(this::register);
    }

    /** A session of its own, with these settings given as keys and values in turn. */
    Session session(String... settings) {
        return new Session(spark.newSession()).set(settings);
    }

    /**
     * The one session with these static settings, such as a catalog or extensions. It shares the executor, but no tables
     * and no cache, with other sessions.
     */
    Session separateSession(Map<String, String> staticSettings) {
        return separateSessions.computeIfAbsent(staticSettings, this::startSeparateSession);
    }

    /** A session whose tables are copies of the shared ones, written by Spark as ORC in small stripes. */
    Session orcSession(String... settings) {
        if (!hasOrcTables) {
            SparkSession writer = session("spark.sluice.mode", "off").spark();
            writer.sql("CREATE DATABASE orc_copies");
            for (SharedTable table : SharedTable.ALL) {
                writer.sql("CREATE TABLE orc_copies.%s (%s) USING orc OPTIONS ('orc.stripe.row.count' = 1000) %s"
                        .formatted(table.name(), table.schema(), partitioning(table)));
                writer.sql("INSERT INTO orc_copies.%1$s SELECT /*+ COALESCE(1) */ * FROM %1$s".formatted(table.name()));
            }
            hasOrcTables = true;
        }
        Session session = session(settings);
        session.spark().catalog().setCurrentDatabase("orc_copies");
        return session;
    }

    /** Waits until the client has ended its back-off from all three agents. */
    void awaitAgents() {
        // Each block of this table has one replica, so small splits reach every agent.
        Session session = session("spark.sql.files.maxPartitionBytes", "128k");
        await().atMost(Duration.ofMinutes(2))
                .until(() -> session.run("SELECT count(id) FROM items").handedBack().keySet().stream()
                        .noneMatch(reason -> reason.startsWith("agent_")));
    }

    @Override
    public void close() throws IOException {
        spark.stop();
        cluster.discard();
    }

    /** A JVM has one context, and a session takes its static settings from that context's while it starts. */
    private Session startSeparateSession(Map<String, String> staticSettings) {
        SparkConf live = spark.sparkContext().conf();
        SparkConf original = live.clone();
        staticSettings.forEach(live::set);
        SparkSession.clearActiveSession();
        SparkSession.clearDefaultSession();
        try {
            SparkSession separate = SparkSession.builder().getOrCreate();
            separate.sessionState();
            return new Session(separate);
        } finally {
            staticSettings.keySet().forEach(live::remove);
            Arrays.stream(original.getAll()).forEach(setting -> live.set(setting._1(), setting._2()));
            SparkSession.setDefaultSession(spark);
            SparkSession.setActiveSession(spark);
        }
    }

    private void register(SharedTable table) {
        spark.sql("CREATE TABLE %s (%s) USING parquet %s LOCATION '%s'"
                .formatted(table.name(), table.schema(), partitioning(table), cluster.uri() + table.path()));
        if (!table.partitionColumns().isEmpty()) {
            spark.catalog().recoverPartitions(table.name());
        }
    }

    private static String partitioning(SharedTable table) {
        List<String> names = table.partitionColumnNames();
        return names.isEmpty() ? "" : "PARTITIONED BY (" + String.join(", ", names) + ")";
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
