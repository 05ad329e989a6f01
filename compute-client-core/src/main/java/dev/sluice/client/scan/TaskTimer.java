package dev.sluice.client.scan;

import dev.sluice.client.cost.EngineCosts;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Times what a task does with its segments: from returning one until it asks for the next. One thread at a time may use it. */
final class TaskTimer {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    /** A longer lap on a shared thread probably holds other tasks' work. */
    private static final long MAX_SHARED_LAP_NANOS = 50_000_000;

    private final boolean sharesThreads;
    private @Nullable Thread resumedOn;
    private @Nullable LongConsumer sample;
    private boolean cpuOnly;
    private long nanos;
    private long resumedAt;

    /** @param sharesThreads whether the task takes turns with others on a pool, so that elapsed time is not its own */
    TaskTimer(boolean sharesThreads) {
        this.sharesThreads = sharesThreads;
    }

    /** Ends the last sample. The new one gets the time until {@link #finish}. */
    void begin(EngineCosts costs, LongConsumer newSample) {
        finish();
        sample = newSample;
        cpuOnly = (sharesThreads || costs.countsLinkApart())
                && THREADS.isThreadCpuTimeSupported()
                && THREADS.isThreadCpuTimeEnabled();
    }

    void resume() {
        resumedOn = Thread.currentThread();
        resumedAt = now();
    }

    void pause() {
        if (Thread.currentThread().equals(resumedOn)) {
            nanos += Math.min(now() - resumedAt, sharesThreads ? MAX_SHARED_LAP_NANOS : Long.MAX_VALUE);
        }
        resumedOn = null;
    }

    void finish() {
        if (sample != null) {
            sample.accept(nanos);
        }
        discard();
    }

    void discard() {
        sample = null;
        nanos = 0;
    }

    private long now() {
        return cpuOnly ? THREADS.getCurrentThreadCpuTime() : System.nanoTime();
    }
}
