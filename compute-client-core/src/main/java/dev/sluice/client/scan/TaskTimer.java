package dev.sluice.client.scan;

import dev.sluice.client.cost.EngineCosts;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Times what a task does with its segments: from returning one until it asks for the next. For its own thread only. */
final class TaskTimer {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private @Nullable LongConsumer sample;
    private boolean cpuOnly;
    private long nanos;
    private long resumedAt;

    /** Ends the last sample. The new one gets the time until {@link #finish}. */
    void begin(EngineCosts costs, LongConsumer newSample) {
        finish();
        sample = newSample;
        cpuOnly = costs.countsLinkApart() && THREADS.isThreadCpuTimeSupported() && THREADS.isThreadCpuTimeEnabled();
    }

    void resume() {
        resumedAt = now();
    }

    void pause() {
        nanos += now() - resumedAt;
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
