package dev.sluice.agent.admission;

import com.google.common.cache.CacheBuilder;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.RecentRate;
import java.util.Map;

/**
 * Predicts a split's cost from the last splits of the same fragment, else of any fragment over the same columns, else
 * from built-in figures. It keeps only hashes of fragments: a collision costs a poor prediction. Not thread-safe.
 */
final class CostModel {
    /** Until this much work is done the code is still being compiled, and timings say nothing about later ones. */
    static final double WARM_UP_CPU_NANOS = 3e9;

    /** A fragment is measured again after this many times its run time, which bounds what probes can waste. */
    static final double RUNS_BETWEEN_PROBES = 30;

    private static final double STARTING_INPUT_SHARE = 0.25;
    private static final double STARTING_SELECTIVITY = 0.1;
    private static final double STARTING_NANOS_PER_INPUT_BYTE = 5;
    private static final int MAX_REMEMBERED = 4096;

    private final double coresPerWorker;
    private final Map<Integer, Rates> byFragment = remembered();
    private final Map<Integer, Rates> byColumns = remembered();
    private final Map<Integer, Long> lastAdmitted = remembered();
    private double totalCpuNanos;

    CostModel(double cores) {
        coresPerWorker = Math.min(1, cores);
    }

    Cost predict(Fragment fragment, long splitBytes) {
        Rates rates = byFragment.getOrDefault(
                fragment.hashCode(), byColumns.get(fragment.getColumnsList().hashCode()));
        if (rates == null) {
            double input = STARTING_INPUT_SHARE * (double) splitBytes;
            double cpu = STARTING_NANOS_PER_INPUT_BYTE * input;
            return new Cost(cpu / coresPerWorker, cpu, input, STARTING_SELECTIVITY * input);
        }
        double bytes = (double) splitBytes;
        double cpu = rates.cpu.times(bytes);
        // A burst may have run faster than the quota sustains.
        double worker = Math.max(rates.worker.times(bytes), cpu / coresPerWorker);
        return new Cost(worker, cpu, rates.input.times(bytes), rates.output.times(bytes));
    }

    /** A prediction that keeps all work away would otherwise never be corrected. */
    boolean needsProbe(Fragment fragment, Cost predicted, long now) {
        Long last = lastAdmitted.get(fragment.hashCode());
        return last == null || (double) (now - last) > RUNS_BETWEEN_PROBES * predicted.workerNanos();
    }

    void admitted(Fragment fragment, long now) {
        lastAdmitted.put(fragment.hashCode(), now);
    }

    void measured(Fragment fragment, long splitBytes, Cost cost) {
        if (totalCpuNanos >= WARM_UP_CPU_NANOS && splitBytes > 0) {
            add(byFragment, fragment.hashCode(), (double) splitBytes, cost);
            add(byColumns, fragment.getColumnsList().hashCode(), (double) splitBytes, cost);
        }
        totalCpuNanos += cost.cpuNanos();
    }

    private static void add(Map<Integer, Rates> known, int key, double bytes, Cost cost) {
        Rates rates = known.computeIfAbsent(key, absent -> new Rates());
        rates.worker.add(cost.workerNanos(), bytes);
        rates.cpu.add(cost.cpuNanos(), bytes);
        rates.input.add(cost.inputBytes(), bytes);
        rates.output.add(cost.outputBytes(), bytes);
    }

    private static <V> Map<Integer, V> remembered() {
        return CacheBuilder.newBuilder()
                .maximumSize(MAX_REMEMBERED)
                .<Integer, V>build()
                .asMap();
    }

    private static final class Rates {
        final RecentRate worker = new RecentRate();
        final RecentRate cpu = new RecentRate();
        final RecentRate input = new RecentRate();
        final RecentRate output = new RecentRate();
    }
}
