package dev.sluice.scan.format;

import dev.sluice.scan.memory.MemoryAccount;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/**
 * For a range that is read from front to back: while one piece is decoded, the next is fetched, so that a worker does
 * not stand still for the disk and the DataNode. A reader that jumps gets nothing fetched until it reads on again.
 */
public final class ReadAhead implements ByteSource {
    private final ByteSource source;
    private final MemoryAccount memory;
    private final long end;
    private final int pieceSize;

    private byte[] buffer = MemoryAccount.NO_BYTES;
    /** Where the last read ended, and so where the piece in the buffer starts. */
    private long next;

    private int fetchedSize;
    private @Nullable CompletableFuture<?> fetch;

    /** Each read should be of {@link #nextSize}: what a shorter one leaves of a piece is dropped. */
    public ReadAhead(ByteSource source, MemoryAccount memory, long start, long end, int pieceSize) {
        this.source = source;
        this.memory = memory;
        this.end = end;
        this.pieceSize = pieceSize;
        next = start;
        // The buffer must not pass to another request while a fetch is still writing to it.
        memory.beforeClose(this::awaitFetch);
    }

    /** Reads double up to a limit, so that one that turns out to be the last wastes little. */
    static int nextSize(int lastSize, int limit) {
        return (int) Math.min(2L * lastSize, limit);
    }

    @Override
    public long length() {
        return source.length();
    }

    @Override
    public void read(long position, byte[] target, int offset, int length) {
        long skipped = position - next;
        boolean readsOn = skipped >= 0 && skipped <= length;
        int copied = 0;
        if (fetch != null && readsOn && skipped < fetchedSize) {
            join(fetch);
            copied = (int) Math.min(length, fetchedSize - skipped);
            System.arraycopy(buffer, (int) skipped, target, offset, copied);
        }
        awaitFetch();
        if (copied < length) {
            source.read(position + copied, target, offset + copied, length - copied);
        }
        next = position + length;
        fetchedSize = (int) Math.min(nextSize(length, pieceSize), end - next);
        if (readsOn && fetchedSize > 0) {
            buffer = memory.buffer(buffer, fetchedSize, 0);
            fetch = source.readInBackground(next, buffer, fetchedSize);
        }
    }

    @Override
    public boolean authorize(long from, long to) {
        return source.authorize(from, to);
    }

    private static void join(CompletableFuture<?> needed) {
        try {
            needed.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : e;
        }
    }

    /** The failure of a fetch that nobody needs does not count. */
    private void awaitFetch() {
        if (fetch != null) {
            fetch.exceptionally(failure -> null).join();
            fetch = null;
        }
    }
}
