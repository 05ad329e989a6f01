package dev.sluice.scan.format;

import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.memory.MemoryAccount;
import java.io.InputStream;

/** Reads a column chunk or a stream through a window, so that its size does not matter. Thrift needs an InputStream. */
public final class ChunkInput extends InputStream {
    /** Each read is a round trip, so inputs read far ahead: this much between them, within the two limits. */
    private static final int READ_AHEAD_BYTES = 16 << 20;

    private static final int MIN_WINDOW_BYTES = 32 << 10;
    private static final int MAX_WINDOW_BYTES = 2 << 20;

    private final ByteSource source;
    private final MemoryAccount memory;
    private final long end;
    private final int windowSize;

    private byte[] window = MemoryAccount.NO_BYTES;
    private long windowStart;
    private long windowEnd;
    private long position;
    private int readAhead;

    public ChunkInput(ByteSource source, MemoryAccount memory, long start, long size, int windowSize) {
        this.source = source;
        this.memory = memory;
        this.windowSize = windowSize;
        end = start + size;
        position = start;
        readAhead = windowSize;
    }

    /** The window for each of this many inputs that are read side by side. */
    public static int windowSize(MemoryAccount memory, int inputCount) {
        long share = Math.min(READ_AHEAD_BYTES, memory.poolLimit() / 16) / Math.max(inputCount, 1);
        return Integer.highestOneBit((int) Math.max(MIN_WINDOW_BYTES, Math.min(share, MAX_WINDOW_BYTES)));
    }

    /** Consumes bytes and returns their offset in {@link #window}, where they stay until the next read. */
    public int take(int length) {
        long start = position;
        pass(length);
        if (position > windowEnd || window.length == 0) {
            slideTo(start, length);
        }
        return (int) (start - windowStart);
    }

    /** Consumes bytes without fetching them. */
    public void pass(long length) {
        if (length < 0 || length > end - position) {
            throw HandBackException.corrupt("a read runs past the bytes of its column");
        }
        position += length;
    }

    /**
     * Moves, forwards or back, to a position in this input's range. Leaving the window suggests that more jumps will
     * follow, so reading ahead starts small again.
     */
    public void jumpTo(long target) {
        if (target < windowStart || target > windowEnd) {
            windowStart = target;
            windowEnd = target;
            readAhead = Math.min(MIN_WINDOW_BYTES, windowSize);
        }
        position = target;
    }

    public long remaining() {
        return end - position;
    }

    public long position() {
        return position;
    }

    /** Whether the next byte has been fetched. */
    public boolean isBuffered() {
        return position < windowEnd;
    }

    public byte[] window() {
        return window;
    }

    @Override
    public int read() {
        int offset = take(1);
        return window[offset] & 0xFF;
    }

    @Override
    public int read(byte[] target, int targetOffset, int length) {
        int offset = take(length);
        System.arraycopy(window, offset, target, targetOffset, length);
        return length;
    }

    private void slideTo(long start, int atLeast) {
        int kept = (int) Math.max(windowEnd - start, 0);
        if (kept > 0) {
            System.arraycopy(window, (int) (start - windowStart), window, 0, kept);
        }
        int size = (int) Math.min(end - start, Math.max(atLeast, readAhead));
        readAhead = (int) Math.min(2L * readAhead, windowSize);
        window = memory.buffer(window, size, kept);
        source.read(start + kept, window, kept, size - kept);
        windowStart = start;
        windowEnd = start + size;
    }
}
