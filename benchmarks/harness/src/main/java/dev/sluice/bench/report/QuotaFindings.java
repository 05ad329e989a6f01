package dev.sluice.bench.report;

import dev.sluice.bench.measure.Verdict;
import dev.sluice.bench.runner.Pushdown;

/**
 * Of {@code bench quota}.
 *
 * @param highestCores over any ten seconds of the measured time
 * @param peakResidentBytes over the agent's whole life
 * @param waitingScans in the agent's queue when the measured time ended
 * @param pushdown of all the queries, also those of the warm-up
 */
public record QuotaFindings(
        double highestCores,
        double highestOverQuota,
        double meanCores,
        long peakResidentBytes,
        long waitingScans,
        int queriesRun,
        Pushdown pushdown,
        Verdict verdict)
        implements Findings {

    @Override
    public boolean passed() {
        return verdict.passed();
    }
}
