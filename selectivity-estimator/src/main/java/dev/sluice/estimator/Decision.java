package dev.sluice.estimator;

import dev.sluice.protocol.Reason;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Whether a scan is pushed, and on what grounds. */
public final class Decision implements Serializable {
    private static final long serialVersionUID = 1;

    private final @Nullable Reason declinedAs;
    private final String verdict;
    private final @Nullable Estimate estimate;
    final ScanKey key;

    Decision(ScanKey key, @Nullable Estimate estimate, @Nullable Reason declinedAs, String verdict) {
        this.key = key;
        this.estimate = estimate;
        this.declinedAs = declinedAs;
        this.verdict = verdict;
    }

    /** Why the stock plan is kept, or null if the scan is pushed. */
    public @Nullable Reason declinedAs() {
        return declinedAs;
    }

    public @Nullable Estimate estimate() {
        return estimate;
    }

    /** As plans show it. It holds no data and no literal. */
    @Override
    public String toString() {
        return estimate == null ? verdict : estimate + ", " + verdict;
    }
}
