package dev.sluice.client.cost;

import java.time.Duration;
import java.util.function.LongSupplier;

/** What the link to the DataNodes gives this JVM as a whole, by the latest reads of any of its tasks. */
public final class LinkSpeed {
    /** 250 Mbit/s: two cores' share of a 10 GbE port on a large compute node. */
    private static final double STARTING_NANOS_PER_BYTE = 32;

    /** Fewer bytes say more about latency than about throughput. */
    private static final long SAMPLE_BYTES = 16 << 20;

    /** Reads count when they end, and those that share a link end together, so a short time can seem to hold them all. */
    private static final long SAMPLE_NANOS = Duration.ofSeconds(1).toNanos();

    private final LongSupplier clock;
    private double nanosPerByte = STARTING_NANOS_PER_BYTE;
    private double waitingReaders;
    private long sampledBytes;
    private long sampledNanos;
    private long sampledAt;
    private boolean reported;
    private long addedBytes;
    private long addedNanos;

    public LinkSpeed(LongSupplier nanoClock) {
        clock = nanoClock;
    }

    /** Takes the totals of all remote reads so far. The time is summed over the readers. */
    public synchronized void report(long totalBytes, long totalNanos) {
        long now = clock.getAsLong();
        long waited = Math.max(0, totalNanos - sampledNanos);
        long elapsed = reported ? now - sampledAt : Long.MAX_VALUE;
        if (!reported) {
            reported = true;
            sampledAt = now;
        }
        if (totalBytes - sampledBytes >= SAMPLE_BYTES && elapsed >= Math.min(waited, SAMPLE_NANOS)) {
            // The link was busy neither for longer than readers waited nor for longer than the sample lasted.
            nanosPerByte = (double) Math.min(waited, elapsed) / (double) (totalBytes - sampledBytes);
            waitingReaders = elapsed > 0 && elapsed <= 2 * SAMPLE_NANOS ? (double) waited / (double) elapsed : 0;
            sampledBytes = totalBytes;
            sampledNanos = totalNanos;
            sampledAt = now;
        }
    }

    /** In place of {@link #report}, for an engine that times each of its reads itself. */
    public synchronized void add(long bytes, long nanos) {
        addedBytes += bytes;
        addedNanos += nanos;
        report(addedBytes, addedNanos);
    }

    /** False if the file system does not time its reads. */
    public synchronized boolean isReported() {
        return reported;
    }

    /**
     * What a task's wait for a byte weighs, if it starts to read beside others. Together they are held up either by the
     * link or by their own work, whichever is slower.
     *
     * @param otherReaders those that Sluice knows of. Stock scans show only in the samples.
     */
    synchronized double nanosPerByte(int otherReaders, double computingNanosPerByte) {
        boolean isFresh = clock.getAsLong() - sampledAt <= 2 * SAMPLE_NANOS;
        double byKnownReaders = (1 + otherReaders) * nanosPerByte - computingNanosPerByte;
        double wait = Math.max(byKnownReaders, nanosPerByte * Math.max(1, isFresh ? waitingReaders : 0));
        // As at an agent, a queue of more than one adds no throughput, so it counts twice.
        return wait + Math.max(0, wait - 2 * nanosPerByte);
    }
}
