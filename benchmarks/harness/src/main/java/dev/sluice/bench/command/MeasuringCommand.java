package dev.sluice.bench.command;

import dev.sluice.bench.BenchException;
import dev.sluice.bench.measure.Rig;
import dev.sluice.bench.measure.Testbed;
import dev.sluice.bench.measure.Topology;
import dev.sluice.bench.measure.Workspace;
import dev.sluice.bench.network.Isolation;
import dev.sluice.bench.network.Network;
import dev.sluice.bench.network.OwnHost;
import dev.sluice.bench.network.VethPair;
import dev.sluice.bench.report.Environment;
import dev.sluice.bench.report.Findings;
import dev.sluice.bench.report.Report;
import dev.sluice.bench.runner.Engine.Format;
import dev.sluice.bench.runner.Runner;
import dev.sluice.bench.suite.GeneratedTable;
import dev.sluice.bench.suite.Query;
import dev.sluice.bench.suite.Suite;
import dev.sluice.testing.cluster.ClusterLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What all of bench's commands do: start HDFS and the engine once, make the data, measure, and report. */
abstract class MeasuringCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init") // Set by picocli.
    private CommandSpec command;

    @Option(names = "--engine", paramLabel = "NAME", description = "spark (the default), hive or presto.")
    Runner.Kind engine = Runner.Kind.SPARK;

    @Option(names = "--format", paramLabel = "NAME", description = "parquet (the default) or orc.")
    Format format = Format.PARQUET;

    @Option(
            names = "--scale",
            paramLabel = "N",
            description =
                    "The TPC-H scale factor; for logs, the rows in units of 5 million. Default: ${DEFAULT-VALUE}.")
    double scale;

    @Option(names = "--agent-set", paramLabel = "KEY=VALUE", description = "An agent setting.")
    Map<String, String> agentSettings = new LinkedHashMap<>();

    @Option(names = "--engine-set", paramLabel = "KEY=VALUE", description = "An engine setting, for all sides.")
    Map<String, String> engineSettings = new LinkedHashMap<>();

    @Option(names = "--out", paramLabel = "FILE", description = "Write the figures there as JSON.")
    @Nullable
    Path out;

    MeasuringCommand(double defaultScale) {
        this.scale = defaultScale;
    }

    /** Checks the command's own options, so that nothing fails after minutes of work, and chooses what to run. */
    abstract Suite prepare();

    abstract Findings measure(Rig rig, List<Query> queries) throws IOException;

    Topology topology() {
        return Topology.SINGLE;
    }

    /** How many tasks the engine runs at once. */
    int taskSlots() {
        return Testbed.Setup.CORES;
    }

    @Override
    public final Integer call() throws IOException {
        Options.require(scale >= 0.001 && scale <= 1_000, "--scale must be from 0.001 to 1000");
        Options.requireWritable("--out", out);
        Options.require(Files.isExecutable(Path.of(engine.java())), engine.java() + " is not a Java launcher");
        Suite suite = prepare();
        if (!Isolation.isInside()) {
            return Isolation.rerunInside(
                    command.root().commandLine().getParseResult().originalArgs());
        }
        Report report = run(suite);
        if (out != null) {
            report.write(out);
            System.out.printf("%nWrote %s%n", out);
        }
        if (!report.findings().passed()) {
            throw new BenchException("A result differed from stock's, or a task failed.");
        }
        return 0;
    }

    private Report run(Suite suite) throws IOException {
        Topology topology = topology();
        try (Workspace workspace = Workspace.named(topology.workspace());
                Network network = topology.ownHost()
                        ? new OwnHost(topology.hosts())
                        : new VethPair(topology.hosts(), workspace.folder().resolve("network.log"))) {
            System.out.println(
                    "Starting HDFS and the engine. Logs: " + workspace.folder().resolve("logs"));
            ClusterLayout layout = new ClusterLayout(
                    workspace.folder(), topology.hosts(), network.storagePrefix(), true, topology.hdfsSettings());
            try (Testbed testbed = new Testbed(layout, new Testbed.Setup(engine, taskSlots(), engineSettings))) {
                load(suite.tables(), testbed);
                Rig rig = new Rig(testbed, network, agentSettings);
                Findings findings = measure(rig, suite.queries());
                rig.requireAgentsAlive();
                return new Report(Options.describe(command), Environment.current(testbed.engineVersion()), findings);
            }
        }
    }

    private void load(List<GeneratedTable> tables, Testbed testbed) throws IOException {
        if (testbed.generate(tables, format)) {
            // The first run must measure the same process as later ones: without the generator's heap and profiles.
            testbed.restartEngine();
        }
        testbed.register(tables, format);
    }
}
