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
 * @param batchBytes from a batch's rows, at least one, to its size
 */
record OutputSize(
        int measuredRows, boolean isWellFounded, DoubleUnaryOperator outputRows, DoubleUnaryOperator batchBytes) {
    /** Until survivors are seen, a value is taken to be as large as a stored one. */
    static OutputSize unseen(Fragment fragment, double storedValueBytes) {
        double rowBytes = storedValueBytes * Fragments.outputTypes(fragment).size();
        int headerBytes = Overheads.batchBytes(fragment);
        return new OutputSize(
                0, false, atMost(isOneGroup(fragment) ? 1 : limit(fragment)), rows -> headerBytes + rows * rowBytes);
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

    double bytes(double survivors) {
        double rows = outputRows.applyAsDouble(survivors);
        double batches = Overheads.batches(rows);
        return rows == 0 ? 0 : batches * batchBytes.applyAsDouble(rows / batches);
    }
}
