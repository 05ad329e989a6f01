package dev.sluice.bench.demo;

import dev.sluice.bench.BenchException;
import dev.sluice.bench.ProgressBar;
import dev.sluice.bench.measure.Testbed;
import dev.sluice.bench.measure.Workspace;
import dev.sluice.bench.runner.Engine.Format;
import dev.sluice.bench.suite.GeneratedTable;
import dev.sluice.bench.suite.LogsSuite;
import dev.sluice.bench.suite.Query;
import dev.sluice.bench.suite.Suite;
import dev.sluice.bench.suite.TpchData;
import dev.sluice.bench.suite.TpchSuite;
import dev.sluice.testing.Folders;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code ./sluice demo}: chooses the tables and the queries. */
@Command(
        name = "demo",
        description = "Starts HDFS, an agent and Spark on this machine, and runs queries with Sluice off and on.")
public final class DemoCommand implements Callable<Integer> {
    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "Use your own Parquet files: each subfolder is a table. They are only read.")
    private @Nullable Path data;

    @Option(
            names = "--sql",
            paramLabel = "QUERY",
            description = "Run this query. Without --data, the tables are logs and lineitem.")
    private @Nullable String sql;

    @Option(names = "--scale", paramLabel = "N", description = "The size of the generated data. Default: 0.3.")
    private double scale = 0.3;

    @Override
    public Integer call() throws IOException {
        if (data != null && sql == null) {
            throw new BenchException("--data needs a query: add --sql 'SELECT ...'");
        }
        if (!(scale >= 0.001 && scale <= 100)) {
            throw new BenchException("--scale must be from 0.001 to 100");
        }
        Suite builtIn = builtIn();
        List<Query> queries = sql == null ? builtIn.queries() : List.of(new Query("your query", sql));
        List<UserTable> userTables = data == null ? List.of() : UserTable.in(data);
        try (Workspace workspace = Workspace.named(data == null ? "demo" : "demo-of-own-files");
                Testbed testbed = start(workspace.folder())) {
            if (data == null) {
                testbed.generate(builtIn.tables(), Format.PARQUET);
                testbed.register(builtIn.tables(), Format.PARQUET);
            } else {
                Runtime.getRuntime().addShutdownHook(new Thread(() -> discard(testbed)));
                load(userTables, testbed);
            }
            return new Demo(testbed).show(queries, sql != null) ? 0 : 1;
        }
    }

    private Suite builtIn() {
        Suite logs = LogsSuite.at(scale);
        Suite tpch = TpchSuite.at(scale);
        List<GeneratedTable> tables = new ArrayList<>(logs.tables());
        tables.add(new TpchData("lineitem", scale));
        return new Suite(
                tables,
                List.of(
                        new Query("log search", logs.query("day").sql()),
                        new Query("log summary", logs.query("summary").sql()),
                        new Query("TPC-H Q1", tpch.query("q1").sql()),
                        new Query("TPC-H Q6", tpch.query("q6").sql())));
    }

    private Testbed start(Path workspace) throws IOException {
        Path folder = workspace.resolve("cluster");
        if (data != null) {
            Folders.delete(folder);
        }
        System.out.println("Starting HDFS, an agent and Spark on loopback. Logs: " + folder.resolve("logs"));
        return Testbed.onLoopback(folder, Testbed.Setup.SPARK);
    }

    /** A table's folder in HDFS is a number, since its name could hold what HDFS forbids or reads as a pattern. */
    private static void load(List<UserTable> tables, Testbed testbed) throws IOException {
        long files = tables.stream().mapToLong(table -> table.files().size()).sum();
        ProgressBar progress = new ProgressBar("Copying to HDFS", files);
        for (int index = 0; index < tables.size(); index++) {
            UserTable table = tables.get(index);
            for (Path file : table.files()) {
                testbed.runner().upload(file.toString(), "/own/" + index + "/" + table.pathInTable(file));
                progress.advance(1);
            }
        }
        progress.finish();

        List<String> names = new ArrayList<>();
        for (int index = 0; index < tables.size(); index++) {
            String name = tables.get(index).name();
            try {
                testbed.runner().register(name, List.of(), List.of(), Format.PARQUET, "/own/" + index);
                names.add(name);
            } catch (BenchException unreadable) {
                System.out.println("Skipped " + name + ": " + unreadable.getMessage());
            }
        }
        if (names.isEmpty()) {
            throw new BenchException("No subfolder could be read as a Parquet table.");
        }
        System.out.println("Tables: " + String.join(", ", names));
    }

    /** No copy of the user's files stays behind, even after Ctrl-C. */
    private static void discard(Testbed testbed) {
        try {
            testbed.discard();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
