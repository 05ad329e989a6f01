package dev.sluice.estimator;

import dev.sluice.protocol.Fragment;
import org.jspecify.annotations.Nullable;

/** A scan that could be pushed. The costly questions come last, and are asked only if the answer is still open. */
public interface Candidate {
    ScanKey key();

    /** Without the conjuncts whose values are not known yet. */
    Fragment fragment();

    /** Whether there are such conjuncts. They may discard any share of the rows. */
    boolean hasOpenFilters();

    /** The total length of the files that agents would be asked about. */
    long bytes();

    @Nullable
    TableStatistics statistics();

    /** Has a sample taken and given to {@link SelectivityEstimator#addSample}. That may happen late, or never. */
    void requestSample();
}
