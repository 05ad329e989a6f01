package dev.sluice.client.scan;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.time.Duration;

/** How long one split may still wait for agents, over all its calls and replicas. Waiting for the task is free. */
final class TimeBudget {
    private static final long BASE_TIMEOUTS = 10;
    private static final double SLOWEST_BYTES_PER_SECOND = 2 << 20;

    private long nanos;

    TimeBudget(Duration agentTimeout, long splitBytes) {
        nanos = BASE_TIMEOUTS * agentTimeout.toNanos()
                + (long) (splitBytes / SLOWEST_BYTES_PER_SECOND * SECONDS.toNanos(1));
    }

    boolean isSpent() {
        return nanos <= 0;
    }

    long limit(long waitNanos) {
        return Math.min(waitNanos, nanos);
    }

    /** Returns the time that has passed. */
    long spendSince(long startNanos) {
        long waited = System.nanoTime() - startNanos;
        nanos -= waited;
        return waited;
    }
}
