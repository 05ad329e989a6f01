package dev.sluice.bench.measure;

import dev.sluice.bench.ProgressBar;
import dev.sluice.bench.runner.Engine.Format;
import dev.sluice.bench.runner.Outcome;
import dev.sluice.bench.runner.Runner;
import dev.sluice.bench.runner.Workload;
import dev.sluice.bench.suite.GeneratedTable;
import dev.sluice.testing.cluster.AgentSet;
import dev.sluice.testing.cluster.Cluster;
import dev.sluice.testing.cluster.ClusterLayout;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** HDFS, its agents, and an engine. */
public final class Testbed implements AutoCloseable {
    /** Counts the bytes that have crossed a link so far. */
    public interface ByteCounter {
        long bytesMoved() throws IOException;
    }

    /** The parameters are those of {@link dev.sluice.bench.runner.Engine#start}. */
    public record Setup(Runner.Kind engine, int taskSlots, Map<String, String> engineSettings) {
        public static final int CORES = 2;
        public static final Setup SPARK = new Setup(Runner.Kind.SPARK, CORES, Map.of());
    }

    private final ClusterLayout layout;
    private final Setup setup;
    private final Cluster cluster;
    private Runner runner;
    private String engineVersion = "";

    /** Starts HDFS and the engine, but no agent. */
    public Testbed(ClusterLayout layout, Setup setup) throws IOException {
        this.layout = layout;
        this.setup = setup;
        this.cluster = Cluster.start(layout);
        this.runner = startEngine(setup);
    }

    /** Everything on 127.0.0.1, with HDFS in one process. */
    public static Testbed onLoopback(Path folder, Setup setup) throws IOException {
        return new Testbed(new ClusterLayout(folder, List.of("127.0.0.1"), List.of(), false, Map.of()), setup);
    }

    /** Agents on a port of their own, of which none runs yet. */
    public AgentSet addAgents() throws IOException {
        return cluster.addAgents();
    }

    public Runner runner() {
        return runner;
    }

    public String engineVersion() {
        return engineVersion;
    }

    /** Writes the tables that earlier runs have not left behind, and returns whether there were any. If so, Spark is now the engine. */
    public boolean generate(List<GeneratedTable> tables, Format format) throws IOException {
        List<GeneratedTable> missing = new ArrayList<>();
        for (GeneratedTable table : tables) {
            if (!runner.exists(path(table, format))) {
                missing.add(table);
            }
        }
        if (missing.isEmpty()) {
            return false;
        }
        long rows = missing.stream().mapToLong(GeneratedTable::estimatedRows).sum();
        ProgressBar progress = new ProgressBar("Making the data", rows);
        if (setup.engine() != Runner.Kind.SPARK) {
            replaceEngine(Setup.SPARK);
        }
        for (GeneratedTable table : missing) {
            runner.write(table, format, path(table, format), progress::advance);
        }
        progress.finish();
        return true;
    }

    public void register(List<GeneratedTable> tables, Format format) throws IOException {
        for (GeneratedTable table : tables) {
            runner.register(table.name(), table.columns(), table.partitionColumns(), format, path(table, format));
        }
    }

    /** Replaces the engine with a fresh process of the kind that was set up, which knows no tables. */
    public void restartEngine() throws IOException {
        replaceEngine(setup);
    }

    /** Takes the bytes from the link. */
    public Sample run(Workload workload, Side side, ByteCounter link) throws IOException {
        Duration cpuBefore = cpuTime();
        long bytesBefore = link.bytesMoved();
        double millis = runner.execute(workload, side.settings());
        long bytes = link.bytesMoved() - bytesBefore;
        long cpuMillis = cpuTime().minus(cpuBefore).toMillis();
        return new Sample(millis, bytes, cpuMillis, runner.outcome());
    }

    /** Runs a query once, and takes its bytes from the engine: what it got from HDFS and from the agent. */
    public Sample run(String sql, Side side) throws IOException {
        Sample sample = run(Workload.of(sql), side, () -> 0);
        Outcome outcome = sample.outcome();
        long bytes = outcome.hdfsBytes() + outcome.pushdown().bytesReceived();
        return new Sample(sample.millis(), bytes, sample.cpuMillis(), outcome);
    }

    /** Deletes everything that HDFS holds, after ending every process. The logs stay. */
    public void discard() throws IOException {
        runner.close();
        cluster.discard();
    }

    @Override
    public void close() {
        runner.close();
        cluster.close();
    }

    private Duration cpuTime() {
        return cluster.cpuTime().plus(runner.cpuTime());
    }

    private void replaceEngine(Setup wanted) throws IOException {
        runner.close();
        runner = startEngine(wanted);
    }

    private Runner startEngine(Setup wanted) throws IOException {
        Runner started = new Runner(wanted.engine(), layout.temporary(), layout.log("engine"));
        engineVersion = started.start(cluster.clientSettings(), wanted.taskSlots(), wanted.engineSettings());
        return started;
    }

    private static String path(GeneratedTable table, Format format) {
        return "/" + format.name().toLowerCase(Locale.ROOT) + "/" + table.identity();
    }
}
