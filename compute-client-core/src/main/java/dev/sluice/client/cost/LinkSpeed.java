package dev.sluice.client.cost;

/** How long a task of this JVM waits for a byte from another host, by the latest reads of any of its tasks. */
public final class LinkSpeed {
    /** 125 Mbit/s: one core's share of a 10 GbE port on a large compute node. */
    private static final double STARTING_NANOS_PER_BYTE = 64;

    /** Fewer bytes say more about latency than about throughput. */
    private static final long SAMPLE_BYTES = 16 << 20;

    private double nanosPerByte = STARTING_NANOS_PER_BYTE;
    private long sampledBytes;
    private long sampledNanos;
    private boolean reported;

    /** Takes the totals of all remote reads so far. */
    public synchronized void report(long totalBytes, long totalNanos) {
        reported = true;
        if (totalBytes - sampledBytes >= SAMPLE_BYTES) {
            nanosPerByte = (double) Math.max(0, totalNanos - sampledNanos) / (double) (totalBytes - sampledBytes);
            sampledBytes = totalBytes;
            sampledNanos = totalNanos;
        }
    }

    /** False if the file system does not time its reads. */
    public synchronized boolean isReported() {
        return reported;
    }

    synchronized double nanosPerByte() {
        return nanosPerByte;
    }
}
