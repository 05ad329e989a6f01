package dev.sluice.scan.parquet;

import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.format.ByteSource;
import dev.sluice.scan.format.ReadAhead;
import dev.sluice.scan.memory.MemoryAccount;
import java.io.InputStream;

/** Reads a column chunk through a window, so that its size does not matter. It is a stream for Thrift's sake. */
final class ChunkInput extends InputStream {
    /** The worker waits for the first read, and a dictionary in it may already rule the rest out. */
    private static final int FIRST_READ_BYTES = 256 << 10;

    private final ByteSource source;
    private final MemoryAccount memory;
    private final long end;
    private final int windowSize;

    private byte[] window = MemoryAccount.NO_BYTES;
    private long windowStart;
    private long windowEnd;
    private long position;

    ChunkInput(ByteSource source, MemoryAccount memory, long start, long size, int windowSize) {
        this.source = size > FIRST_READ_BYTES ? new ReadAhead(source, memory, start, start + size, windowSize) : source;
        this.memory = memory;
        this.windowSize = windowSize;
        end = start + size;
        position = start;
    }

    /** Consumes bytes and returns their offset in {@link #window}, where they stay until the next read. */
    int take(int length) {
        long start = position;
        pass(length);
        if (position > windowEnd || window.length == 0) {
            slideTo(start, length);
        }
        return (int) (start - windowStart);
    }

    /** Consumes bytes without fetching them. */
    void pass(long length) {
        if (length < 0 || length > end - position) {
            throw HandBackException.corrupt("a page runs past its column chunk");
        }
        position += length;
    }

    long position() {
        return position;
    }

    /** Whether the next byte has been fetched. */
    boolean isBuffered() {
        return position < windowEnd;
    }

    byte[] window() {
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
        int wanted = window.length == 0 ? Math.min(FIRST_READ_BYTES, windowSize) : kept + windowSize;
        int size = (int) Math.min(end - start, Math.max(atLeast, wanted));
        window = memory.buffer(window, size, kept);
        source.read(start + kept, window, kept, size - kept);
        windowStart = start;
        windowEnd = start + size;
    }
}
