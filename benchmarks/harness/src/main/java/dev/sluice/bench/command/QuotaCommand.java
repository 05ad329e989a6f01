package dev.sluice.bench.command;

import dev.sluice.bench.measure.CpuTrace;
import dev.sluice.bench.measure.ResultCheck;
import dev.sluice.bench.measure.Rig;
import dev.sluice.bench.measure.Side;
import dev.sluice.bench.report.Findings;
import dev.sluice.bench.report.QuotaFindings;
import dev.sluice.bench.report.Text;
import dev.sluice.bench.runner.Outcome;
import dev.sluice.bench.runner.Workload;
import dev.sluice.bench.suite.Query;
import dev.sluice.bench.suite.Suite;
import dev.sluice.bench.suite.SweepSuite;
import dev.sluice.bench.suite.TpchSuite;
import dev.sluice.testing.cluster.Agent;
import dev.sluice.testing.cluster.AgentSet;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "quota", description = "The agent's CPU and memory under many concurrent scans.")
final class QuotaCommand extends MeasuringCommand {
    private static final Duration WINDOW = Duration.ofSeconds(10);

    private record Watched(CpuTrace trace, long waitingScans) {}

    @Option(names = "--clients", paramLabel = "N", description = "How many scan at once. Default: 64.")
    int clients = 64;

    @Option(names = "--cpu", paramLabel = "CORES", description = "The agent's setting. Default: 0.5.")
    double cpu = 0.5;

    @Option(names = "--memory", paramLabel = "SIZE", description = "The agent's setting. Default: 512m.")
    String memory = "512m";

    @Option(names = "--warm", paramLabel = "SECONDS", description = "Load before measuring. Default: 30.")
    int warmSeconds = 30;

    @Option(names = "--seconds", paramLabel = "SECONDS", description = "Load while measuring. Default: 30.")
    int seconds = 30;

    QuotaCommand() {
        super(0.5);
    }

    /** A grouped aggregate, a plain one, and a scan that returns rows. */
    @Override
    Suite prepare() {
        Options.requireClients(clients);
        Options.requireCores(List.of(cpu));
        Options.require(warmSeconds >= 0, "--warm must not be negative");
        Options.require(seconds >= WINDOW.toSeconds(), "--seconds must be at least " + WINDOW.toSeconds());
        return TpchSuite.at(scale).only(List.of("q1", "q6")).plus(SweepSuite.at(scale, List.of(10.0)));
    }

    @Override
    int taskSlots() {
        return clients;
    }

    @Override
    Findings measure(Rig rig, List<Query> queries) throws IOException {
        ResultCheck check = new ResultCheck();
        for (Query query : queries) {
            check.add(
                    query.name(),
                    Side.STOCK,
                    rig.run(Workload.of(query.sql()), Side.STOCK).outcome());
        }
        AgentSet agents = rig.startAgents(Map.of("cpu", Suite.plain(cpu), "memory", memory));
        Agent agent = agents.agents().get(0);
        Side always = Side.of("always", "always", agents);
        List<String> texts = IntStream.range(0, clients)
                .mapToObj(client -> queries.get(client % queries.size()).sql())
                .toList();

        System.out.printf(
                "%d clients scan for %d s, then for %d s that are measured.%n", clients, warmSeconds, seconds);
        CompletableFuture<Watched> watching = CompletableFuture.supplyAsync(
                () -> watch(agent), CompletableFuture.delayedExecutor(warmSeconds, TimeUnit.SECONDS));
        Workload load = new Workload(texts, Duration.ofSeconds(warmSeconds).plusSeconds(seconds));
        Outcome outcome = rig.run(load, always).outcome();
        check.add("the load", always, outcome);
        rig.requireAgentsAlive();

        Watched watched = watching.join();
        double highest = watched.trace().highestCores(WINDOW);
        QuotaFindings findings = new QuotaFindings(
                highest,
                highest / cpu,
                watched.trace().meanCores(),
                agent.peakResidentMemory(),
                watched.waitingScans(),
                outcome.answers().size(),
                outcome.pushdown(),
                check.verdict());
        print(findings);
        return findings;
    }

    private Watched watch(Agent agent) {
        CpuTrace trace = CpuTrace.watch(agent.pid(), Duration.ofSeconds(seconds));
        try {
            return new Watched(trace, Math.round(agent.metric("sluice_agent_waiting_scans")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void print(QuotaFindings findings) {
        System.out.printf(
                Locale.ROOT,
                "%nCPU: at most %.3f cores over any %d s, which is %s the quota; %.3f on average.%n"
                        + "Resident memory: at most %d MiB, with memory=%s.%n"
                        + "%d queries, %d scans waiting at the end; %s; %s%n",
                findings.highestCores(),
                WINDOW.toSeconds(),
                Text.ratio(findings.highestOverQuota()),
                findings.meanCores(),
                findings.peakResidentBytes() >> 20,
                memory,
                findings.queriesRun(),
                findings.waitingScans(),
                Text.verdict(findings.verdict()),
                Text.units(findings.pushdown()));
    }
}
