package dev.sluice.agent.quota;

import java.time.Duration;

/**
 * Judges from the time that reads take whether the DataNode is in trouble. It goes by the majority of a round of reads,
 * because a pause of either process, or a wait for a core, delays only the few reads that are under way.
 */
final class BackOff {
    static final int READS_PER_ROUND = 16;
    static final int MAX_LEVEL = 3;

    /** For each MiB or less. An idle spinning disk takes a fifth of this, and the page cache a hundredth. */
    private static final long SLOW_NANOS = Duration.ofMillis(100).toNanos();

    /** A verdict says nothing about the DataNode once this long has passed without a read. */
    private static final long MEMORY_NANOS = Duration.ofSeconds(30).toNanos();

    private static final long LONGEST_REST_NANOS = Duration.ofSeconds(1).toNanos();

    private int level;
    private int reads;
    private int slowReads;
    private long lastReadAt;

    /** Zero while the DataNode is well. */
    synchronized int level(long now) {
        if (now - lastReadAt > MEMORY_NANOS) {
            level = 0;
            reads = 0;
            slowReads = 0;
        }
        return level;
    }

    /** Returns how long to leave the DataNode alone after this read. */
    synchronized long observe(int bytes, long nanos, long now) {
        int current = level(now);
        lastReadAt = now;
        boolean slow = nanos > SLOW_NANOS * Math.max(1, bytes >> 20);
        slowReads += slow ? 1 : 0;
        if (++reads == READS_PER_ROUND) {
            level = 2 * slowReads > reads ? Math.min(current + 1, MAX_LEVEL) : Math.max(current - 1, 0);
            reads = 0;
            slowReads = 0;
        }
        return slow ? Math.min(level * nanos, LONGEST_REST_NANOS) : 0;
    }
}
