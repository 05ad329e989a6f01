package dev.sluice.bench.report;

import dev.sluice.bench.measure.Comparison;
import dev.sluice.bench.measure.Sample;
import dev.sluice.bench.measure.Side;
import dev.sluice.bench.network.Link;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One query on one link: an entry of the report's {@code queries}. docs/benchmarks.md explains the fields. */
public record QueryFigures(
        String name,
        String link,
        long stockMs,
        long sluiceMs,
        double speedup,
        List<Long> stockRunsMs,
        List<Long> sluiceRunsMs,
        List<Long> controlRunsMs,
        @Nullable Double controlRatio,
        long stockBytes,
        long sluiceBytes,
        long stockCpuMs,
        long sluiceCpuMs,
        long unitsServed,
        Map<String, Long> unitsHandedBack,
        List<String> notPushed,
        int failedTasks,
        int agentKills,
        boolean sameResult,
        @Nullable String difference) {

    public static QueryFigures of(Comparison comparison, Link link, int agentKills) {
        double stockMillis = comparison.median(Side.STOCK, Sample::millis);
        boolean hasControl = !comparison.samples(Side.CONTROL).isEmpty();
        return new QueryFigures(
                comparison.query().name(),
                link.rate(),
                Math.round(stockMillis),
                Math.round(comparison.median(Side.SLUICE, Sample::millis)),
                comparison.speedup(),
                runs(comparison, Side.STOCK),
                runs(comparison, Side.SLUICE),
                runs(comparison, Side.CONTROL),
                hasControl ? stockMillis / comparison.median(Side.CONTROL, Sample::millis) : null,
                Math.round(comparison.median(Side.STOCK, Sample::bytes)),
                Math.round(comparison.median(Side.SLUICE, Sample::bytes)),
                Math.round(comparison.median(Side.STOCK, Sample::cpuMillis)),
                Math.round(comparison.median(Side.SLUICE, Sample::cpuMillis)),
                comparison.pushdown().unitsServed(),
                new TreeMap<>(comparison.pushdown().unitsHandedBack()),
                comparison.pushdown().notPushed().stream().sorted().toList(),
                comparison.failedTasks(),
                agentKills,
                comparison.difference().isEmpty(),
                comparison.difference().orElse(null));
    }

    private static List<Long> runs(Comparison comparison, Side side) {
        return comparison.samples(side).stream()
                .map(sample -> Math.round(sample.millis()))
                .toList();
    }
}
