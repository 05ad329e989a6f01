package dev.sluice.client.estimate;

import dev.sluice.client.DeclinedException;
import dev.sluice.client.scan.Split;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Sample;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;

/**
 * Samples ranges of a table one after another, and stops at the first unless that leaves doubt: its survivors are
 * clustered, or it speaks for declining, which nothing would correct.
 */
final class TableSample {
    /** Shares of the table's bytes. The ends come early, because filters on time usually pick one. */
    private static final double[] PLACES = {0.5, 0.999, 0.001, 0.25, 0.75, 0.375, 0.625, 0.125, 0.875};

    private static final long RANGE_BYTES = 256L << 20;
    private static final int RANGES_IN_DOUBT = 5;

    interface Agents {
        Sample sample(Split range) throws DeclinedException, InterruptedException;
    }

    private final List<Split> ranges = new ArrayList<>();

    TableSample(List<PlannedFile> files) {
        long total = files.stream().mapToLong(file -> file.length).sum();
        Set<String> chosen = new HashSet<>();
        for (double place : PLACES) {
            long offset = (long) (place * (double) total);
            for (PlannedFile file : files) {
                if (offset < file.length) {
                    long start = offset / RANGE_BYTES * RANGE_BYTES;
                    if (chosen.add(start + " " + file.path)) {
                        ranges.add(file.split(start, Math.min(file.length, start + RANGE_BYTES)));
                    }
                    break;
                }
                offset -= file.length;
            }
        }
    }

    /** Returns the selectivity, or NaN if no sampled range has anything to read. */
    double take(Agents agents, double maxSelectivity, BooleanSupplier hasTime)
            throws DeclinedException, InterruptedException {
        double output = 0;
        double input = 0;
        int withInput = 0;
        boolean uneven = false;
        for (Split range : ranges) {
            Sample sample;
            try {
                sample = agents.sample(range);
            } catch (DeclinedException e) {
                if (input > 0 && output <= maxSelectivity * input && e.reason() == Reason.AGENT_UNAVAILABLE) {
                    break;
                }
                throw e;
            }
            output += sample.getOutputBytes();
            input += sample.getInputBytes();
            withInput += sample.getInputBytes() > 0 ? 1 : 0;
            uneven |= sample.getUneven() || input == 0;
            boolean wouldDecline = input > 0 && output > maxSelectivity * input;
            if (withInput == RANGES_IN_DOUBT || !(wouldDecline || (uneven && hasTime.getAsBoolean()))) {
                break;
            }
        }
        return input > 0 && output > 0 ? output / input : Double.NaN;
    }
}
