package dev.sluice.scan.sample;

import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.Fragments;
import dev.sluice.protocol.Overheads;
import java.util.function.DoubleUnaryOperator;

/**
 * How many bytes a unit's survivors become.
 *
 * @param measuredRows how many survivors this was learnt from
 * @param outputRows from the number of survivors to the number of rows that are sent
 */
record OutputSize(
        int measuredRows, boolean isWellFounded, double batchBytes, double rowBytes, DoubleUnaryOperator outputRows) {
    /** Until a survivor is seen. So few are expected then that their size matters little. */
    static OutputSize unseen(Fragment fragment) {
        double rowBytes = (double) Long.BYTES * Fragments.outputTypes(fragment).size();
        return new OutputSize(
                0, false, Overheads.batchBytes(fragment), rowBytes, atMost(isOneGroup(fragment) ? 1 : limit(fragment)));
    }

    static boolean isOneGroup(Fragment fragment) {
        return fragment.hasAggregation() && fragment.getAggregation().getKeysCount() == 0;
    }

    static double limit(Fragment fragment) {
        return fragment.hasLimit() ? (double) fragment.getLimit() : Double.POSITIVE_INFINITY;
    }

    static DoubleUnaryOperator atMost(double limit) {
        return survivors -> Math.min(survivors, limit);
    }

    OutputSize orBetter(OutputSize other) {
        return other.measuredRows > measuredRows ? other : this;
    }

    double bytes(double survivors) {
        double rows = outputRows.applyAsDouble(survivors);
        return Overheads.batches(rows) * batchBytes + rows * rowBytes;
    }
}
