package dev.sluice.scan.memory;

import dev.sluice.protocol.Reason;
import dev.sluice.scan.failure.HandBackException;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;

/** The memory that all scans of a process share, and the byte buffers that they pass on to each other. */
public final class MemoryPool {
    /** Every buffer is this much longer than asked for, so that a decoder may load whole words at its end. */
    static final int SLACK = 16;

    private static final int SMALLEST_BUFFER = 1 << 10;
    private static final int LARGEST_BUFFER = 1 << 30;

    private final long limit;
    private final Map<Integer, ArrayDeque<byte[]>> idleByLength = new HashMap<>();
    private long reserved;
    private long idle;

    public MemoryPool(long limit) {
        this.limit = limit;
    }

    public MemoryAccount openAccount() {
        return new MemoryAccount(this, false);
    }

    /** For reading a page here and there, which large windows and reading ahead would only slow down. */
    public MemoryAccount openSampleAccount() {
        return new MemoryAccount(this, true);
    }

    public long limit() {
        return limit;
    }

    public synchronized long reserved() {
        return reserved;
    }

    synchronized void reserve(long bytes) {
        if (bytes > limit - reserved) {
            throw exhausted();
        }
        reserved += bytes;
        if (reserved + idle > limit) {
            idleByLength.clear();
            idle = 0;
        }
    }

    synchronized void release(long bytes) {
        reserved -= bytes;
    }

    /** Reserves and returns a buffer, which may still hold another request's bytes. */
    byte[] take(long size) {
        if (size > LARGEST_BUFFER) {
            throw exhausted();
        }
        int length = 2 * Integer.highestOneBit(Math.max((int) size, SMALLEST_BUFFER) - 1) + SLACK;
        synchronized (this) {
            ArrayDeque<byte[]> buffers = idleByLength.get(length);
            if (buffers != null && !buffers.isEmpty()) {
                idle -= length;
                reserved += length;
                return buffers.pop();
            }
            reserve(length);
        }
        return new byte[length];
    }

    synchronized void put(byte[] buffer) {
        reserved -= buffer.length;
        if (idle + buffer.length <= limit / 4) {
            idleByLength
                    .computeIfAbsent(buffer.length, length -> new ArrayDeque<>())
                    .push(buffer);
            idle += buffer.length;
        }
    }

    private static HandBackException exhausted() {
        return new HandBackException(Reason.AGENT_MEMORY, "the memory for scans is used up");
    }
}
