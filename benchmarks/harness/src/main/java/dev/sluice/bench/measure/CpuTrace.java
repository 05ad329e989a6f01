package dev.sluice.bench.measure;

import dev.sluice.bench.BenchException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Readings of a process's CPU time, in the order of the clock. */
public final class CpuTrace {
    private static final Duration INTERVAL = Duration.ofMillis(100);

    private record Reading(long clockNanos, long cpuNanos) {
        double coresSince(Reading earlier) {
            return (double) (cpuNanos - earlier.cpuNanos) / (clockNanos - earlier.clockNanos);
        }
    }

    private final List<Reading> readings = new ArrayList<>();

    /** Reads the user and system time of a running process from /proc, until the readings span the given time. */
    public static CpuTrace watch(long pid, Duration length) {
        CpuTrace trace = new CpuTrace();
        long start = System.nanoTime();
        Duration clock = Duration.ZERO;
        trace.add(clock, cpuTime(pid));
        while (clock.compareTo(length) < 0) {
            LockSupport.parkNanos(INTERVAL.toNanos());
            clock = Duration.ofNanos(System.nanoTime() - start);
            trace.add(clock, cpuTime(pid));
        }
        return trace;
    }

    void add(Duration clock, Duration cpuTime) {
        readings.add(new Reading(clock.toNanos(), cpuTime.toNanos()));
    }

    /** The highest use between any reading and the first that is a whole window later. There must be such a pair. */
    public double highestCores(Duration window) {
        List<Double> cores = new ArrayList<>();
        int end = 0;
        for (Reading start : readings) {
            while (end < readings.size() && readings.get(end).clockNanos - start.clockNanos < window.toNanos()) {
                end++;
            }
            if (end < readings.size()) {
                cores.add(readings.get(end).coresSince(start));
            }
        }
        return cores.stream().max(Double::compare).orElseThrow();
    }

    public double meanCores() {
        return readings.get(readings.size() - 1).coresSince(readings.get(0));
    }

    private static Duration cpuTime(long pid) {
        return ProcessHandle.of(pid)
                .flatMap(process -> process.info().totalCpuDuration())
                .orElseThrow(() -> new BenchException("Process " + pid + " ended while it was being measured."));
    }
}
