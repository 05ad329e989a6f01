package dev.sluice.bench.report;

import dev.sluice.bench.measure.Comparison;
import dev.sluice.bench.measure.Sample;
import dev.sluice.bench.measure.Side;
import dev.sluice.bench.measure.Verdict;
import dev.sluice.bench.network.Link;
import dev.sluice.bench.runner.Pushdown;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One query on one link, with the agents in one state. docs/benchmarks.md explains the fields. */
public record QueryFigures(
        String name,
        String link,
        String agent,
        long stockMs,
        long sluiceMs,
        double speedup,
        List<Long> stockRunsMs,
        List<Long> sluiceRunsMs,
        List<Long> controlRunsMs,
        @Nullable Double controlRatio,
        long stockBytes,
        long sluiceBytes,
        long peerBytes,
        long stockCpuMs,
        long sluiceCpuMs,
        long unitsServed,
        Map<String, Long> unitsHandedBack,
        Set<String> notPushed,
        int failedTasks,
        int agentKills,
        boolean sameResult,
        @Nullable String difference) {

    public static QueryFigures of(Comparison comparison, Side side, Link link, long peerBytes, int agentKills) {
        boolean hasControl = !comparison.samples(Side.CONTROL).isEmpty();
        Pushdown pushdown = comparison.pushdown(side);
        Verdict verdict = comparison.verdict();
        return new QueryFigures(
                comparison.query().name(),
                link.rate(),
                side.name(),
                Math.round(comparison.median(Side.STOCK, Sample::millis)),
                Math.round(comparison.median(side, Sample::millis)),
                comparison.speedup(side),
                comparison.runsMillis(Side.STOCK),
                comparison.runsMillis(side),
                comparison.runsMillis(Side.CONTROL),
                hasControl ? comparison.speedup(Side.CONTROL) : null,
                Math.round(comparison.median(Side.STOCK, Sample::bytes)),
                Math.round(comparison.median(side, Sample::bytes)),
                peerBytes,
                Math.round(comparison.median(Side.STOCK, Sample::cpuMillis)),
                Math.round(comparison.median(side, Sample::cpuMillis)),
                pushdown.unitsServed(),
                pushdown.unitsHandedBack(),
                pushdown.notPushed(),
                verdict.failedTasks(),
                agentKills,
                verdict.sameResult(),
                verdict.difference());
    }
}
