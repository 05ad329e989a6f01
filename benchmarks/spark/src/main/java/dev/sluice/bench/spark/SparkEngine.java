package dev.sluice.bench.spark;

import dev.sluice.bench.BenchException;
import dev.sluice.bench.runner.Outcome;
import dev.sluice.bench.runner.Plan;
import dev.sluice.bench.runner.RunnerServer;
import dev.sluice.bench.runner.Workbench;
import dev.sluice.bench.runner.Workload;
import dev.sluice.bench.suite.GeneratedTable;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.catalyst.parser.ParserInterface;
import org.apache.spark.sql.catalyst.util.QuotingUtils;
import org.apache.spark.sql.execution.SparkPlan;
import org.jspecify.annotations.Nullable;

/** Spark on two cores, with its default settings and the shipped Sluice jar. */
public final class SparkEngine implements Workbench {
    private static final String EXTENSION = "dev.sluice.spark.SluiceExtension";

    private final Executor clientThreads = Executors.newCachedThreadPool();
    private @Nullable SparkSession session;
    private @Nullable WorkloadRun lastRun;

    public static void main(String[] arguments) throws IOException, ClassNotFoundException {
        RunnerServer.serve(new SparkEngine());
        System.exit(0);
    }

    @Override
    public String start(Map<String, String> hadoopSettings, int taskSlots, Map<String, String> engineSettings) {
        SparkConf settings = new SparkConf()
                .setMaster("local[" + taskSlots + "]")
                .set("spark.default.parallelism", "2")
                // Local mode makes no new offer when this wait ends, so on a DataNode's host a job would stall.
                .set("spark.locality.wait", "0")
                .setAppName("sluice")
                .set("spark.driver.host", "127.0.0.1")
                .set("spark.driver.bindAddress", "127.0.0.1")
                .set("spark.ui.enabled", "false")
                .set("spark.sql.extensions", EXTENSION);
        hadoopSettings.forEach((key, value) -> settings.set("spark.hadoop." + key, value));
        // Spark's default split is HDFS's default block, and it stays one block where that is changed.
        String blockSize = hadoopSettings.get("dfs.blocksize");
        if (blockSize != null) {
            settings.set("spark.sql.files.maxPartitionBytes", blockSize);
        }
        engineSettings.forEach(settings::set);
        session = SparkSession.builder().config(settings).getOrCreate();
        return "Spark " + session.version();
    }

    @Override
    public boolean exists(String path) throws IOException {
        return hdfs().exists(new Path(path));
    }

    @Override
    public void write(GeneratedTable table, Format format, String path) throws IOException {
        Path partial = new Path(path + ".partial");
        hdfs().delete(partial, true);
        TableWriter.write(spark(), table, format, partial);
        if (!hdfs().rename(partial, new Path(path))) {
            throw new IOException("Could not rename " + partial + " to " + path);
        }
    }

    @Override
    public void upload(String localFile, String path) throws IOException {
        // Hadoop's local file system would trip over a colon in the name.
        try (var out = hdfs().create(new Path(path))) {
            Files.copy(java.nio.file.Path.of(localFile), out);
        }
    }

    @Override
    public void register(String name, List<String> columns, List<String> partitionColumns, Format format, String path) {
        DataFrameReader reader = spark().read().format(format.name());
        if (!columns.isEmpty()) {
            reader.schema(String.join(
                    ", ",
                    Stream.concat(columns.stream(), partitionColumns.stream()).toList()));
        }
        try {
            reader.load(path).createTempView(QuotingUtils.quoteIdentifier(name));
        } catch (Exception e) {
            throw new BenchException(Failures.rootCause(e));
        }
    }

    @Override
    public void validate(String sql) {
        ParserInterface parser = spark().sessionState().sqlParser();
        try {
            parser.parsePlan(sql);
            requireQuery(parser, sql);
            // Only now is this safe: Spark runs any other statement as soon as it has analysed it.
            spark().sql(sql);
        } catch (AnalysisException e) {
            throw new BenchException(e.getSimpleMessage().strip());
        }
    }

    @Override
    public double execute(Workload workload, Map<String, String> sluiceSettings) {
        apply(sluiceSettings);
        lastRun = new WorkloadRun(spark(), workload, clientThreads);
        return lastRun.millis();
    }

    @Override
    public Outcome outcome() throws TimeoutException {
        WorkloadRun run = Objects.requireNonNull(lastRun, "no query has run");
        lastRun = null;
        return run.finish();
    }

    @Override
    public Plan plan(String sql, Map<String, String> sluiceSettings) {
        apply(sluiceSettings);
        long start = System.nanoTime();
        SparkPlan plan = spark().sql(sql).queryExecution().executedPlan();
        double millis = (System.nanoTime() - start) / 1e6;
        return new Plan(millis, PlanScans.in(plan));
    }

    private void apply(Map<String, String> sluiceSettings) {
        if (getClass().getResource("/" + EXTENSION.replace('.', '/') + ".class") == null) {
            // Spark would only log a warning, and stock would be measured against itself.
            throw new BenchException("The Sluice jar for Spark is not built. Run: mvn -DskipTests package");
        }
        sluiceSettings.forEach((key, value) -> spark().conf().set("spark." + key, value));
    }

    private static void requireQuery(ParserInterface parser, String sql) {
        try {
            parser.parseQuery(sql.replaceFirst(";[;\\s]*$", ""));
        } catch (ParseException e) {
            throw new BenchException("Only a query (SELECT ...) can be compared, and this statement is not one.");
        }
    }

    private FileSystem hdfs() throws IOException {
        return FileSystem.get(spark().sparkContext().hadoopConfiguration());
    }

    private SparkSession spark() {
        return Objects.requireNonNull(session, "Spark has not been started");
    }
}
