package dev.sluice.bench.spark;

import dev.sluice.bench.BenchException;
import dev.sluice.bench.runner.Answer;
import dev.sluice.bench.runner.Engine;
import dev.sluice.bench.runner.RunnerServer;
import dev.sluice.bench.suite.GeneratedTable;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeoutException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.catalyst.parser.ParserInterface;
import org.apache.spark.sql.catalyst.util.QuotingUtils;
import org.jspecify.annotations.Nullable;

/** Spark on two cores, with its default settings and the shipped Sluice jar. */
public final class SparkEngine implements Engine {
    private static final String EXTENSION = "dev.sluice.spark.SluiceExtension";

    private @Nullable SparkSession session;
    private @Nullable QueryRun lastRun;

    public static void main(String[] arguments) throws IOException, ClassNotFoundException {
        RunnerServer.serve(new SparkEngine());
        System.exit(0);
    }

    @Override
    public String start(
            Map<String, String> hadoopSettings,
            Map<String, String> sluiceSettings,
            Map<String, String> engineSettings) {
        SparkConf settings = new SparkConf()
                .setMaster("local[2]")
                .setAppName("sluice")
                .set("spark.driver.host", "127.0.0.1")
                .set("spark.driver.bindAddress", "127.0.0.1")
                .set("spark.ui.enabled", "false")
                .set("spark.sql.extensions", EXTENSION);
        hadoopSettings.forEach((key, value) -> settings.set("spark.hadoop." + key, value));
        sluiceSettings.forEach((key, value) -> settings.set("spark." + key, value));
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
    public void register(String name, List<String> columns, Format format, String path) {
        DataFrameReader reader = spark().read().format(format.name());
        if (!columns.isEmpty()) {
            reader.schema(String.join(", ", columns));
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
    public double execute(String sql, String mode) {
        if (!mode.equals("off") && getClass().getResource("/" + EXTENSION.replace('.', '/') + ".class") == null) {
            // Spark would only log a warning, and stock would be measured against itself.
            throw new BenchException("The Sluice jar for Spark is not built. Run: mvn -DskipTests package");
        }
        spark().conf().set("spark.sluice.mode", mode);
        lastRun = new QueryRun(spark(), sql);
        return lastRun.millis();
    }

    @Override
    public Answer answer() throws TimeoutException {
        QueryRun run = Objects.requireNonNull(lastRun, "no query has run");
        lastRun = null;
        return run.finish();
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
