package dev.sluice.client.estimate;

import dev.sluice.client.DeclinedException;
import dev.sluice.client.scan.Split;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Sample;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleConsumer;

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

    private final Map<Split, Long> lengthByRange = new LinkedHashMap<>();
    private final long total;

    TableSample(List<PlannedFile> files) {
        total = files.stream().mapToLong(file -> file.length).sum();
        Set<String> chosen = new HashSet<>();
        for (double place : PLACES) {
            long offset = (long) (place * (double) total);
            for (PlannedFile file : files) {
                if (offset < file.length) {
                    long start = offset / RANGE_BYTES * RANGE_BYTES;
                    if (chosen.add(start + " " + file.path)) {
                        long end = Math.min(file.length, start + RANGE_BYTES);
                        lengthByRange.put(file.split(start, end), end - start);
                    }
                    break;
                }
                offset -= file.length;
            }
        }
    }

    /**
     * Reports the selectivity, unless no sampled range has anything to read. One that speaks for pushing is reported
     * after each range, so that a planner whose time runs out during the next has it.
     */
    void take(Agents agents, double maxSelectivity, BooleanSupplier hasTime, DoubleConsumer report)
            throws DeclinedException, InterruptedException {
        double output = 0;
        double input = 0;
        double oncePerTable = 0;
        double sampledBytes = 0;
        int withInput = 0;
        boolean uneven = false;
        double selectivity = Double.NaN;
        for (Map.Entry<Split, Long> range : lengthByRange.entrySet()) {
            Sample sample;
            try {
                sample = agents.sample(range.getKey());
            } catch (DeclinedException e) {
                if (selectivity <= maxSelectivity && e.reason() == Reason.AGENT_UNAVAILABLE) {
                    return;
                }
                throw e;
            }
            output += sample.getOutputBytes();
            input += sample.getInputBytes();
            oncePerTable = Math.max(oncePerTable, sample.getOncePerTableBytes());
            sampledBytes += (double) range.getValue();
            withInput += sample.getInputBytes() > 0 ? 1 : 0;
            uneven |= sample.getUneven() || input == 0;
            if (input > 0 && output > 0) {
                selectivity = (output + oncePerTable * sampledBytes / (double) total) / input;
            }
            if (selectivity <= maxSelectivity) {
                report.accept(selectivity);
            }
            if (withInput == RANGES_IN_DOUBT || !(selectivity > maxSelectivity || (uneven && hasTime.getAsBoolean()))) {
                break;
            }
        }
        if (selectivity > maxSelectivity) {
            report.accept(selectivity);
        }
    }
}
