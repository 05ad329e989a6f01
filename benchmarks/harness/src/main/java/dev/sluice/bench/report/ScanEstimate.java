package dev.sluice.bench.report;

import dev.sluice.bench.runner.Pushdown;
import dev.sluice.bench.runner.ScanReport;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One scan's plan-time estimate beside the truth. Both are output bytes over input bytes.
 *
 * @param pushed the verdict at plan time, in auto
 * @param truth null if agents served nothing of the scan
 * @param unitsHandedBack in the run that gave the truth, which does not cover them
 */
public record ScanEstimate(
        String query,
        String table,
        String scan,
        boolean pushed,
        Set<String> notPushed,
        @Nullable Double estimate,
        @Nullable String source,
        @Nullable Double truth,
        Map<String, Long> unitsHandedBack) {

    /** Finds a planned scan among those of a fully pushed run of the same query. */
    public static ScanEstimate of(String query, ScanReport planned, List<ScanReport> run) {
        Pushdown served = Pushdown.of(run.stream()
                .filter(scan -> scan.identity().equals(planned.identity()))
                .toList());
        ScanReport.Estimate estimate = planned.estimate();
        return new ScanEstimate(
                query,
                planned.table(),
                planned.identity(),
                planned.pushed(),
                planned.pushdown().notPushed(),
                estimate == null ? null : estimate.selectivity(),
                estimate == null ? null : estimate.source(),
                served.bytesReplaced() > 0 ? (double) served.bytesReceived() / served.bytesReplaced() : null,
                served.unitsHandedBack());
    }

    /** A scan that is left alone without an estimate, such as a tiny one, needed none. A pushed one did. */
    public boolean needsEstimate() {
        return estimate != null || pushed;
    }

    /** The metrics never show a negative saving, so the truth stops at 1, and the estimate is made to as well. */
    public boolean withinTwofold() {
        return estimate != null && truth != null && Math.min(1, estimate) <= 2 * truth && truth <= 2 * estimate;
    }

    public String describe() {
        String figures = String.format(
                Locale.ROOT,
                "%-9s %-14s %10s %-10s %10s",
                query,
                table,
                number(estimate),
                source == null ? "" : source,
                number(truth));
        String miss = needsEstimate() && truth != null && !withinTwofold() ? "MISS" : "";
        return String.format(Locale.ROOT, "%s  %-4s  %s", figures, miss, pushed ? "pushed" : "left alone " + notPushed);
    }

    private static String number(@Nullable Double ratio) {
        return ratio == null ? "-" : String.format(Locale.ROOT, "%.3g", ratio);
    }
}
