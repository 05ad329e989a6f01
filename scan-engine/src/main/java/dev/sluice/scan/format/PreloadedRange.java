package dev.sluice.scan.format;

import dev.sluice.scan.memory.MemoryAccount;

/** Fetches one range in a single read when any of it is first wanted, which saves small columns a round trip each. */
public final class PreloadedRange implements ByteSource {
    private static final int MAX_BYTES = 512 << 10;

    private final ByteSource source;
    private final MemoryAccount memory;
    private final long start;
    private final int size;
    private byte[] bytes = MemoryAccount.NO_BYTES;

    /** The source itself if the range is large or empty. Every read must lie inside the range. */
    public static ByteSource ifSmall(ByteSource source, MemoryAccount memory, long start, long end) {
        return start < end && end - start <= MAX_BYTES
                ? new PreloadedRange(source, memory, start, (int) (end - start))
                : source;
    }

    private PreloadedRange(ByteSource source, MemoryAccount memory, long start, int size) {
        this.source = source;
        this.memory = memory;
        this.start = start;
        this.size = size;
    }

    @Override
    public long length() {
        return source.length();
    }

    @Override
    public void read(long position, byte[] target, int offset, int length) {
        if (bytes.length == 0) {
            byte[] buffer = memory.buffer(bytes, size, 0);
            source.read(start, buffer, 0, size);
            bytes = buffer;
        }
        System.arraycopy(bytes, (int) (position - start), target, offset, length);
    }

    @Override
    public boolean authorize(long from, long to) {
        return source.authorize(from, to);
    }
}
