package dev.sluice.scan.format;

import dev.sluice.protocol.Limits;
import dev.sluice.protocol.Reason;
import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.memory.MemoryAccount;
import java.util.concurrent.CompletableFuture;

/**
 * A file whose last bytes are kept. One read fetches most footers, and with them the whole of a small file, whose
 * columns then cost no further read.
 */
public final class CachedTail implements ByteSource {
    private static final int FIRST_READ_BYTES = 32 << 10;

    private final ByteSource source;
    private final MemoryAccount memory;
    private byte[] bytes = MemoryAccount.NO_BYTES;
    /** The position in the file of the first byte that is kept. */
    private long start;

    public CachedTail(ByteSource source, MemoryAccount memory) {
        this.source = source;
        this.memory = memory;
        start = source.length();
        extendTo(Math.max(0, start - FIRST_READ_BYTES));
    }

    /** Keeps the bytes from this position on, and returns its index in {@link #bytes}. Only before units are read. */
    public int extendTo(long position) {
        if (position < start) {
            if (length() - position > Limits.MAX_FOOTER_BYTES) {
                throw new HandBackException(Reason.AGENT_MEMORY, "the footer is over the limit");
            }
            int size = (int) (length() - position);
            start = length();
            bytes = memory.buffer(bytes, size, 0);
            source.readTail(bytes, size);
            start = position;
        }
        return (int) (position - start);
    }

    /** Valid until the tail is next extended. */
    public byte[] bytes() {
        return bytes;
    }

    @Override
    public long length() {
        return source.length();
    }

    @Override
    public void read(long position, byte[] target, int offset, int length) {
        if (position >= start) {
            System.arraycopy(bytes, (int) (position - start), target, offset, length);
        } else {
            source.read(position, target, offset, length);
        }
    }

    @Override
    public CompletableFuture<?> readInBackground(long position, byte[] target, int length) {
        return position >= start
                ? ByteSource.super.readInBackground(position, target, length)
                : source.readInBackground(position, target, length);
    }

    @Override
    public boolean authorize(long from, long to) {
        return source.authorize(from, to);
    }
}
