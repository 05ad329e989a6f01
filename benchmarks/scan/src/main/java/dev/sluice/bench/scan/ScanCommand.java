package dev.sluice.bench.scan;

import dev.sluice.bench.BenchException;
import dev.sluice.bench.Main;
import dev.sluice.bench.command.Options;
import dev.sluice.bench.measure.Workspace;
import dev.sluice.bench.report.Environment;
import dev.sluice.bench.report.Report;
import dev.sluice.bench.scan.fragments.LogWorkloads;
import dev.sluice.bench.scan.fragments.TpchWorkloads;
import dev.sluice.bench.scan.fragments.Workload;
import dev.sluice.bench.scan.measure.DuckDb;
import dev.sluice.bench.scan.measure.Method;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Help;
import picocli.CommandLine.Option;

@Command(
        name = "sluice bench scan",
        sortOptions = false,
        usageHelpWidth = 100,
        showDefaultValues = true,
        description = "Time the scan engine on one core, beside DuckDB and Apache ORC, on files that Spark wrote.")
public final class ScanCommand implements Callable<Integer> {
    enum Part {
        PEERS,
        AGENT,
        GROWTH,
        CODECS
    }

    @Option(
            names = "--parts",
            split = ",",
            paramLabel = "PART",
            description = {
                "peers: beside DuckDB or orc-core. agent: through a DataNode and an agent. growth: beside a tenth of the rows. codecs: one library beside another."
            })
    List<Part> parts = List.of(Part.PEERS);

    @Option(
            names = "--fragments",
            split = ",",
            paramLabel = "NUMBER",
            description = "Of 1 to 21; all if none is given.",
            showDefaultValue = Help.Visibility.NEVER)
    List<Integer> numbers = List.of();

    @Option(names = "--files", split = ",", paramLabel = "LAYOUT", description = "Formats and codecs.")
    List<Layout> layouts = List.of(Layout.values());

    @Option(names = "--scale", description = "TPC-H scale factor, and millions of log rows over five.")
    double scale = 2;

    @Option(names = "--rounds", description = "Timed runs of each program.")
    int rounds = 5;

    @Option(
            names = "--warm-up",
            paramLabel = "MS",
            description = "CPU time for which each program runs before it is timed.")
    int warmUpMillis = 500;

    @Option(names = "--out", paramLabel = "FILE", description = "Write the figures as JSON.")
    @Nullable
    Path out;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    public static void main(String[] arguments) {
        System.exit(Main.run(new ScanCommand(), arguments));
    }

    @Override
    public Integer call() throws IOException, SQLException {
        if (!(scale > 0) || rounds < 1) {
            throw new BenchException("--scale and --rounds must be above 0.");
        }
        Options.requireWritable("--out", out);
        List<Workload> workloads = workloads(scale);
        try (Workspace workspace = Workspace.named("scan");
                DuckDb duckDb = new DuckDb()) {
            Tables tables = new Tables(workspace.folder());
            for (Layout layout : layouts) {
                tables.writeMissing(layout, workloads);
                tables.writeMissing(layout, parts.contains(Part.GROWTH) ? workloads(scale / 10) : List.of());
            }
            ScanFindings findings = measure(tables, duckDb, workloads);
            if (out != null) {
                Map<String, Object> options =
                        Map.of("command", "scan", "scale", scale, "rounds", rounds, "warm_up", warmUpMillis);
                new Report(options, Environment.current(duckDb.version()), findings).write(out);
            }
            return findings.passed() ? ExitCode.OK : ExitCode.SOFTWARE;
        }
    }

    private ScanFindings measure(Tables tables, DuckDb duckDb, List<Workload> workloads) throws IOException {
        Method method = new Method(warmUpMillis, rounds);
        ScanFindings findings =
                new ScanFindings(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (Layout layout : layouts) {
            if (parts.contains(Part.PEERS)) {
                findings.peers().addAll(new PeerComparison(tables, duckDb, method).run(layout, workloads));
            }
            if (parts.contains(Part.GROWTH)) {
                findings.growth().addAll(Growth.run(tables, layout, workloads(scale / 10), workloads, method));
            }
            if (parts.contains(Part.CODECS)) {
                findings.codecs().addAll(CodecComparison.run(tables, layout, workloads, method));
            }
        }
        if (parts.contains(Part.AGENT)) {
            try (WholeAgent agent = new WholeAgent(tables)) {
                for (Layout layout : layouts) {
                    findings.agent().addAll(agent.run(layout, workloads, method));
                }
            }
        }
        return findings;
    }

    private List<Workload> workloads(double size) {
        List<Workload> all = Stream.concat(
                        new TpchWorkloads(size).all().stream(), new LogWorkloads(size).all().stream())
                .toList();
        if (numbers.stream().anyMatch(number -> number < 1 || number > all.size())) {
            throw new BenchException("Fragments are numbered from 1 to " + all.size() + ".");
        }
        return numbers.isEmpty()
                ? all
                : numbers.stream().map(number -> all.get(number - 1)).toList();
    }
}
