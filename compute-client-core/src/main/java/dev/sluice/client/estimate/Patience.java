package dev.sluice.client.estimate;

import java.time.Duration;
import java.util.function.LongSupplier;

/**
 * Whether a planner should wait for a sample. After a timeout it does not, until that call has ended; after one that no
 * agent answered, or two late ones in a row, not until a call in the background has been answered in time.
 */
final class Patience {
    static final Duration PROBE_INTERVAL = Duration.ofSeconds(1);
    private static final int MAX_MISSES = 2;

    enum Approach {
        WAIT,
        PROBE,
        SKIP
    }

    private final LongSupplier clock;
    private int overdue;
    private int misses;
    private long nextProbe;

    Patience(LongSupplier nanoClock) {
        clock = nanoClock;
        nextProbe = clock.getAsLong();
    }

    synchronized Approach approach() {
        if (overdue == 0 && misses < MAX_MISSES) {
            return Approach.WAIT;
        }
        if (clock.getAsLong() - nextProbe < 0) {
            return Approach.SKIP;
        }
        nextProbe = clock.getAsLong() + PROBE_INTERVAL.toNanos();
        return Approach.PROBE;
    }

    synchronized void addOverdue(int calls) {
        overdue += calls;
    }

    synchronized void answered(boolean inTime) {
        misses = inTime ? 0 : Math.min(MAX_MISSES, misses + 1);
    }

    synchronized void unanswered() {
        misses = MAX_MISSES;
    }
}
