package dev.sluice.bench.command;

import dev.sluice.bench.measure.Comparison;
import dev.sluice.bench.measure.Comparison.Trial;
import dev.sluice.bench.measure.Rig;
import dev.sluice.bench.measure.Side;
import dev.sluice.bench.network.Link;
import dev.sluice.bench.report.ModeFigures;
import dev.sluice.bench.report.ModeFindings;
import dev.sluice.bench.report.ModeTable;
import dev.sluice.bench.runner.Workload;
import dev.sluice.bench.suite.Query;
import dev.sluice.bench.suite.Suite;
import dev.sluice.testing.cluster.AgentSet;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/** Times off, always and auto in turn. Each cpu has an agent of its own, and all share the runs of off. */
final class ModeContest {
    private record AgentSize(String cpu, Side always, Side auto) {}

    /** Two modes share an agent. Without time to refill its burst, the one that runs second would be throttled more. */
    private static final Duration REST = Duration.ofMillis(600);

    private final Rig rig;
    private final Rounds rounds;
    private final List<AgentSize> sizes = new ArrayList<>();
    private final List<Side> sides = new ArrayList<>(List.of(Side.STOCK));

    ModeContest(Rig rig, Rounds rounds, List<Double> cpus) throws IOException {
        this.rig = rig;
        this.rounds = rounds;
        for (double cores : new LinkedHashSet<>(cpus)) {
            String cpu = Suite.plain(cores);
            AgentSet agents = rig.startAgents(Map.of("cpu", cpu));
            AgentSize size = new AgentSize(
                    cpu, Side.of("always, cpu=" + cpu, "always", agents), Side.of("auto, cpu=" + cpu, "auto", agents));
            sizes.add(size);
            sides.addAll(List.of(size.always(), size.auto()));
        }
    }

    /** In each run, every client submits the query at the same moment. The time is until the last has its rows. */
    ModeFindings measure(List<Query> queries, int clients) throws IOException {
        Trial trial =
                (query, side) -> rig.run(new Workload(Collections.nCopies(clients, query.sql()), Duration.ZERO), side);
        List<Comparison> comparisons = queries.stream().map(Comparison::new).toList();
        Comparison.warmUp(comparisons, trial, sides, rounds.warmups);

        List<ModeFigures> points = new ArrayList<>();
        for (Link link : rounds.links) {
            rig.shape(link);
            ModeTable.printHeading(link);
            for (Comparison comparison : comparisons) {
                comparison.measure(afterRest(trial), sides, rounds.pairs);
                for (AgentSize size : sizes) {
                    ModeFigures point = ModeFigures.of(comparison, link, size.cpu(), size.always(), size.auto());
                    ModeTable.print(point);
                    points.add(point);
                }
            }
        }
        ModeFigures worst = Collections.max(points, Comparator.comparingDouble(ModeFigures::autoOverBest));
        ModeTable.printWorst(worst);
        return new ModeFindings(worst.autoOverBest(), points);
    }

    private static Trial afterRest(Trial trial) {
        return (query, side) -> {
            LockSupport.parkNanos(REST.toNanos());
            return trial.run(query, side);
        };
    }
}
