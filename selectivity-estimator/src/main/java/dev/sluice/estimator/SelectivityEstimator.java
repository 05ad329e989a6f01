package dev.sluice.estimator;

import dev.sluice.protocol.Reason;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides at plan time whether a scan is pushed. Pushing in error is mended while the scan runs, and declining in error
 * is not, so weak evidence is enough to push and never to decline. Thread-safe.
 */
public final class SelectivityEstimator {
    private final History history;

    public SelectivityEstimator(LongSupplier nanoClock) {
        history = new History(nanoClock);
    }

    public Decision decide(Candidate scan, double maxSelectivity, long minBytes) {
        ScanKey key = scan.key();
        if (scan.bytes() < minBytes) {
            return new Decision(key, null, Reason.SMALL_FILE, "too little data to be worth a request");
        }
        Estimate known = history.ofScan(key);
        if (known == null) {
            Estimate guess = guess(scan);
            if (guess != null && guess.selectivity() <= maxSelectivity) {
                return new Decision(key, guess, null, "push");
            }
            scan.requestSample();
            known = history.ofScan(key);
            if (known == null) {
                return new Decision(key, guess != null ? guess : history.ofShape(key), null, "try: no sample");
            }
        }
        if (known.selectivity() <= maxSelectivity) {
            return new Decision(key, known, null, "push");
        }
        return scan.hasOpenFilters()
                ? new Decision(key, known, null, "try: a filter's value is not known yet")
                : new Decision(key, known, Reason.NOT_SELECTIVE, "above max-selectivity " + maxSelectivity);
    }

    public void addSample(ScanKey key, double selectivity) {
        history.addSample(key, selectivity);
    }

    /** What a scan that was pushed by this decision really came to. */
    public void addFeedback(Decision decision, double selectivity) {
        history.addFeedback(decision.key, selectivity);
    }

    /** From what costs nothing to ask, but may be stale or about other literals. */
    private @Nullable Estimate guess(Candidate scan) {
        if (history.isSteady(scan.key())) {
            return history.ofShape(scan.key());
        }
        TableStatistics statistics = scan.hasOpenFilters() ? null : scan.statistics();
        return statistics == null || !statistics.describes(scan.bytes())
                ? null
                : new StatisticsModel(statistics, scan.fragment()).estimate();
    }
}
