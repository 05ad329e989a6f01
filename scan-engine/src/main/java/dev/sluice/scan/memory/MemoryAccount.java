package dev.sluice.scan.memory;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * Allocates for one piece of work and frees it all on {@link #close}. An allocation that the pool cannot cover hands
 * the unit back. Not thread-safe.
 */
public final class MemoryAccount implements AutoCloseable {
    public static final byte[] NO_BYTES = new byte[0];

    private final MemoryPool pool;
    private final boolean forSample;
    private final Set<byte[]> buffers = Collections.newSetFromMap(new IdentityHashMap<>());
    private final List<Runnable> beforeClose = new ArrayList<>();
    private long reserved;

    MemoryAccount(MemoryPool pool, boolean forSample) {
        this.pool = pool;
        this.forSample = forSample;
    }

    public long poolLimit() {
        return pool.limit();
    }

    public boolean isForSample() {
        return forSample;
    }

    /** What was charged for, apart from buffers. */
    public long reserved() {
        return reserved;
    }

    /** Charges for memory that is allocated elsewhere. */
    public void reserve(long bytes) {
        pool.reserve(bytes);
        reserved += bytes;
    }

    public long[] longs(int length) {
        reserve((long) length * Long.BYTES);
        return new long[length];
    }

    public int[] ints(int length) {
        reserve((long) length * Integer.BYTES);
        return new int[length];
    }

    public boolean[] booleans(int length) {
        reserve(length);
        return new boolean[length];
    }

    /** Returns the array if it is long enough, else a longer copy filled up with zeros. */
    public long[] grow(long[] array, int length) {
        return length <= array.length ? array : Arrays.copyOf(array, chargeGrowth(array.length, length, Long.BYTES));
    }

    public int[] grow(int[] array, int length) {
        return length <= array.length ? array : Arrays.copyOf(array, chargeGrowth(array.length, length, Integer.BYTES));
    }

    public boolean[] grow(boolean[] array, int length) {
        return length <= array.length ? array : Arrays.copyOf(array, chargeGrowth(array.length, length, 1));
    }

    /**
     * Returns the buffer if it has room for {@code size} bytes and for loading two words past them, else swaps it for
     * one that has, keeping the first {@code keep} bytes. The other bytes may be another request's: a reader must check
     * its bounds against what it wrote, not against the array's length.
     */
    public byte[] buffer(byte[] current, long size, int keep) {
        if (size + MemoryPool.SLACK <= current.length) {
            return current;
        }
        byte[] larger = pool.take(size);
        buffers.add(larger);
        System.arraycopy(current, 0, larger, 0, keep);
        if (buffers.remove(current)) {
            pool.put(current);
        }
        return larger;
    }

    /** Runs once, while the buffers are still this account's. */
    public void beforeClose(Runnable action) {
        beforeClose.add(action);
    }

    @Override
    public void close() {
        beforeClose.forEach(Runnable::run);
        beforeClose.clear();
        buffers.forEach(pool::put);
        buffers.clear();
        pool.release(reserved);
        reserved = 0;
    }

    private int chargeGrowth(int current, int needed, int elementBytes) {
        int length = Math.max(needed, 2 * current);
        reserve((long) (length - current) * elementBytes);
        return length;
    }
}
