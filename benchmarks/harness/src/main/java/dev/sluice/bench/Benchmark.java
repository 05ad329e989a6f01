package dev.sluice.bench;

import dev.sluice.bench.BenchOptions.AgentState;
import dev.sluice.bench.measure.AgentKiller;
import dev.sluice.bench.measure.Comparison;
import dev.sluice.bench.measure.Comparison.Trial;
import dev.sluice.bench.measure.Testbed;
import dev.sluice.bench.measure.Workspace;
import dev.sluice.bench.network.Link;
import dev.sluice.bench.network.VethPair;
import dev.sluice.bench.report.Environment;
import dev.sluice.bench.report.FigureTable;
import dev.sluice.bench.report.LinkSummary;
import dev.sluice.bench.report.QueryFigures;
import dev.sluice.bench.report.Report;
import dev.sluice.bench.suite.Suite;
import dev.sluice.testing.cluster.ClusterLayout;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One run of a suite, from starting HDFS to the report. docs/benchmarks.md describes the method. */
final class Benchmark {
    private final String name;
    private final Suite suite;
    private final BenchOptions options;

    Benchmark(String name, Suite suite, BenchOptions options) {
        this.name = name;
        this.suite = suite;
        this.options = options;
    }

    Report run() throws IOException {
        try (Workspace workspace = Workspace.named("bench");
                VethPair network = new VethPair(workspace.folder().resolve("network.log"))) {
            System.out.println(
                    "Starting HDFS and the engine. Logs: " + workspace.folder().resolve("logs"));
            ClusterLayout layout = new ClusterLayout(
                    workspace.folder(), List.of(VethPair.STORAGE_ADDRESS), network.storagePrefix(), true, Map.of());
            try (Testbed testbed = new Testbed(layout, setup())) {
                prepare(testbed);
                return measure(testbed, network);
            }
        }
    }

    private Testbed.Setup setup() {
        // No unit fits a buffer of one byte, so the agent starts on each and then hands it back.
        Map<String, String> sluiceSettings =
                options.agent == AgentState.HAND_BACK ? Map.of("sluice.buffer-size", "1") : Map.of();
        return new Testbed.Setup(options.engine, sluiceSettings, options.engineSettings);
    }

    private void prepare(Testbed testbed) throws IOException {
        if (testbed.generate(suite.tables(), options.format)) {
            // The first run must measure the same process as later ones: without the generator's heap and profiles.
            testbed.restartEngine();
        }
        testbed.register(suite.tables(), options.format);
        if (options.agent != AgentState.STOPPED) {
            testbed.agent().start(options.agentSettings);
        }
    }

    private Report measure(Testbed testbed, VethPair network) throws IOException {
        String mode = BenchOptions.lowerCase(options.mode);
        Trial trial = (query, side) -> testbed.run(query.sql(), side.mode(mode), network::bytesMoved);
        List<Comparison> comparisons =
                suite.queries().stream().map(Comparison::new).toList();
        Comparison.warmUp(comparisons, trial, options.warmups);

        List<LinkSummary> summaries = new ArrayList<>();
        List<QueryFigures> all = new ArrayList<>();
        for (Link link : options.links) {
            network.shape(link);
            FigureTable.printHeading(link);
            List<QueryFigures> onLink = new ArrayList<>();
            for (Comparison comparison : comparisons) {
                AgentKiller killer = new AgentKiller(testbed.agent(), trial);
                comparison.measure(options.agent == AgentState.KILLED ? killer : trial, options.pairs, options.control);
                QueryFigures figures = QueryFigures.of(comparison, link, killer.kills());
                FigureTable.print(figures, comparison.pushdown());
                onLink.add(figures);
            }
            LinkSummary summary = LinkSummary.of(onLink);
            FigureTable.print(summary);
            summaries.add(summary);
            all.addAll(onLink);
        }
        if (options.agent != AgentState.STOPPED && !testbed.agent().isRunning()) {
            throw new BenchException("The agent ended during the run, so these figures are not what was asked for.");
        }
        return new Report(options.describe(name), Environment.current(testbed.engineVersion()), summaries, all);
    }
}
