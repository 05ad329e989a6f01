package dev.sluice.agent.admission;

import com.google.common.cache.CacheBuilder;
import dev.sluice.protocol.RecentRate;
import dev.sluice.protocol.ScanRequest;
import java.util.Map;
import java.util.Objects;

/**
 * Predicts a split's cost from the last splits of the same fragment, else of any fragment over the same columns, else
 * from built-in figures. It keeps only hashes of fragments: a collision costs a poor prediction. Not thread-safe.
 */
final class CostModel {
    /** Until this much work is done the code is still being compiled, and timings say nothing about later ones. */
    static final double WARM_UP_CPU_NANOS = 3e9;

    /** A fragment is measured again after this many times its run time, which bounds what probes can waste. */
    static final double RUNS_BETWEEN_PROBES = 30;

    /** One stalled split must not keep a fragment away for long. */
    static final double MAX_NANOS_BETWEEN_PROBES = 60e9;

    /** A smaller split's time goes into its footer, and would say nothing about large ones if it were taken per byte. */
    private static final double MIN_RATED_BYTES = 1 << 20;

    private static final double STARTING_INPUT_SHARE = 0.25;
    private static final double STARTING_SELECTIVITY = 0.1;
    private static final double STARTING_NANOS_PER_INPUT_BYTE = 5;
    private static final double SPLITS_AVERAGED = 8;
    private static final int MAX_REMEMBERED = 4096;

    private final Map<Long, Rates> byFragment = remembered();
    private final Map<Long, Rates> byColumns = remembered();
    private final Map<Long, Long> lastAdmitted = remembered();
    private final Map<Long, Double> chancesOfUnit = remembered();
    private double totalCpuNanos;

    Cost predict(ScanRequest request) {
        Rates rates = byFragment.getOrDefault(fragmentKey(request), byColumns.get(columnsKey(request)));
        if (rates == null) {
            double input = STARTING_INPUT_SHARE * splitBytes(request);
            double cpu = STARTING_NANOS_PER_INPUT_BYTE * input;
            return new Cost(cpu, cpu, input, STARTING_SELECTIVITY * input);
        }
        double bytes = ratedBytes(request);
        return new Cost(
                rates.worker.times(bytes), rates.cpu.times(bytes), rates.input.times(bytes), rates.output.times(bytes));
    }

    /**
     * An engine may cut splits smaller than units, so that most own none and cost next to nothing. Predictions are for those
     * that own one, and this is their share in the table.
     */
    double chanceOfUnit(ScanRequest request) {
        return chancesOfUnit.getOrDefault(request.getCostScope(), 1.0);
    }

    void counted(ScanRequest request, boolean hasUnit) {
        double chance = chanceOfUnit(request);
        chancesOfUnit.put(request.getCostScope(), chance + ((hasUnit ? 1 : 0) - chance) / SPLITS_AVERAGED);
    }

    /** A prediction that keeps all work away would otherwise never be corrected. */
    boolean needsProbe(ScanRequest request, double runNanos, long now) {
        Long last = lastAdmitted.get(fragmentKey(request));
        return last == null
                || (double) (now - last) > Math.min(MAX_NANOS_BETWEEN_PROBES, RUNS_BETWEEN_PROBES * runNanos);
    }

    void admitted(ScanRequest request, long now) {
        lastAdmitted.put(fragmentKey(request), now);
    }

    void measured(ScanRequest request, Cost cost) {
        if (totalCpuNanos >= WARM_UP_CPU_NANOS) {
            add(byFragment, fragmentKey(request), ratedBytes(request), cost);
            add(byColumns, columnsKey(request), ratedBytes(request), cost);
        }
        totalCpuNanos += cost.cpuNanos();
    }

    private static double splitBytes(ScanRequest request) {
        return (double)
                Math.max(0, request.getRange().getEnd() - request.getRange().getStart());
    }

    private static double ratedBytes(ScanRequest request) {
        return Math.max(splitBytes(request), MIN_RATED_BYTES);
    }

    private static long fragmentKey(ScanRequest request) {
        return request.getCostScope() + Objects.hash(request.getFragment(), request.getJoinFiltersList());
    }

    private static long columnsKey(ScanRequest request) {
        return request.getCostScope() + request.getFragment().getColumnsList().hashCode();
    }

    private static void add(Map<Long, Rates> known, long key, double bytes, Cost cost) {
        Rates rates = known.computeIfAbsent(key, absent -> new Rates());
        rates.worker.add(cost.workerNanos(), bytes);
        rates.cpu.add(cost.cpuNanos(), bytes);
        rates.input.add(cost.inputBytes(), bytes);
        rates.output.add(cost.outputBytes(), bytes);
    }

    private static <V> Map<Long, V> remembered() {
        return CacheBuilder.newBuilder()
                .maximumSize(MAX_REMEMBERED)
                .<Long, V>build()
                .asMap();
    }

    private static final class Rates {
        final RecentRate worker = new RecentRate();
        final RecentRate cpu = new RecentRate();
        final RecentRate input = new RecentRate();
        final RecentRate output = new RecentRate();
    }
}
