package dev.sluice.bench.report;

import dev.sluice.bench.measure.Comparison;
import dev.sluice.bench.measure.Sample;
import dev.sluice.bench.measure.Side;
import dev.sluice.bench.measure.Verdict;
import dev.sluice.bench.network.Link;
import dev.sluice.bench.runner.Pushdown;
import java.util.List;

/**
 * One query in all three modes, on one link and with one size of agent.
 *
 * @param autoOverBest auto's time over the shorter of the other two; below 1, auto beat both
 */
public record ModeFigures(
        String name, String link, String cpu, Runs off, Runs always, Runs auto, double autoOverBest, Verdict verdict) {

    /** Medians, every run's time, and what Sluice did in the last run. */
    public record Runs(long ms, List<Long> runsMs, long bytes, long cpuMs, Pushdown pushdown) {
        static Runs of(Comparison comparison, Side side) {
            return new Runs(
                    Math.round(comparison.median(side, Sample::millis)),
                    comparison.runsMillis(side),
                    Math.round(comparison.median(side, Sample::bytes)),
                    Math.round(comparison.median(side, Sample::cpuMillis)),
                    comparison.pushdown(side));
        }
    }

    public static ModeFigures of(Comparison comparison, Link link, String cpu, Side always, Side auto) {
        return new ModeFigures(
                comparison.query().name(),
                link.rate(),
                cpu,
                Runs.of(comparison, Side.STOCK),
                Runs.of(comparison, always),
                Runs.of(comparison, auto),
                Math.max(1, comparison.speedup(always)) / comparison.speedup(auto),
                comparison.verdict());
    }
}
