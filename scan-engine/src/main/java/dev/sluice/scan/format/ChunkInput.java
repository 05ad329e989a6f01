package dev.sluice.scan.format;

import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.memory.MemoryAccount;
import java.io.InputStream;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/**
 * Reads a column chunk or a stream piece by piece, so that its size does not matter. While one piece is decoded the next
 * is fetched, so that a worker does not stand still for the disk and the DataNode. Thrift needs an InputStream.
 */
public final class ChunkInput extends InputStream {
    /** Each read is a round trip, so inputs read far ahead: this much between them, within the two limits. */
    private static final int READ_AHEAD_BYTES = 8 << 20;

    private static final int MIN_PIECE_BYTES = 32 << 10;
    private static final int MAX_PIECE_BYTES = 1 << 20;
    private static final int MAX_SAMPLE_PIECE_BYTES = 128 << 10;

    /** The worker waits for the first read, and a dictionary in it may already rule the rest out. */
    private static final int FIRST_READ_BYTES = 256 << 10;

    private final ByteSource source;
    private final MemoryAccount memory;
    private final long end;
    private final int maxPieceSize;
    private long position;
    private int nextPieceSize;

    private byte[] piece = MemoryAccount.NO_BYTES;
    private long pieceStart;
    private long pieceEnd;

    /** While there is a fetch, it fills this with the bytes from the end of the piece on. */
    private byte[] spare = MemoryAccount.NO_BYTES;

    private long spareEnd;
    private @Nullable CompletableFuture<?> fetch;

    /** Only bytes that were taken across the edge of a piece are copied, to here. */
    private byte[] joined = MemoryAccount.NO_BYTES;

    private byte[] window = MemoryAccount.NO_BYTES;

    public ChunkInput(ByteSource source, MemoryAccount memory, long start, long size, int maxPieceSize) {
        this.source = source;
        this.memory = memory;
        this.maxPieceSize = maxPieceSize;
        end = start + size;
        position = start;
        pieceStart = start;
        pieceEnd = start;
        nextPieceSize = Math.min(FIRST_READ_BYTES, maxPieceSize);
        // A buffer must not pass to another request while a fetch is still writing to it.
        memory.beforeClose(this::dropFetch);
    }

    /** The largest piece for each of this many inputs that are read side by side. */
    public static int windowSize(MemoryAccount memory, int inputCount) {
        long share = Math.min(READ_AHEAD_BYTES, memory.poolLimit() / 32) / Math.max(inputCount, 1);
        int most = memory.isForSample() ? MAX_SAMPLE_PIECE_BYTES : MAX_PIECE_BYTES;
        return Integer.highestOneBit((int) Math.max(MIN_PIECE_BYTES, Math.min(share, most)));
    }

    /** Consumes bytes and returns their offset in {@link #window}, where they stay until the next read. */
    public int take(int length) {
        long start = position;
        pass(length);
        if (length > 0 && (start < pieceStart || start >= pieceEnd)) {
            load(start, length);
        }
        if (start >= pieceStart && position <= pieceEnd && length > 0) {
            window = piece;
            return (int) (start - pieceStart);
        }
        joined = memory.buffer(joined, length, 0);
        for (long next = start; next < position; next = pieceEnd) {
            if (next == pieceEnd) {
                load(next, (int) (position - next));
            }
            int size = (int) (Math.min(position, pieceEnd) - next);
            System.arraycopy(piece, (int) (next - pieceStart), joined, (int) (next - start), size);
        }
        window = joined;
        return 0;
    }

    /** Consumes bytes without fetching them. */
    public void pass(long length) {
        if (length < 0 || length > end - position) {
            throw HandBackException.corrupt("a read runs past the bytes of its column");
        }
        position += length;
    }

    /** Moves, forwards or back, to a position in this input's range. */
    public void jumpTo(long target) {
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
        return position < pieceEnd;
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

    /**
     * Makes the piece one that holds the given byte. Pieces double in size, so that one that turns out to be the last
     * wastes little. A jump suggests that more will follow, so they then start small again and nothing is fetched ahead.
     */
    private void load(long start, int wanted) {
        boolean fetched = fetch != null && start >= pieceEnd && start < spareEnd;
        boolean readsOn = fetched || start == pieceEnd;
        if (fetched) {
            swapInFetched();
        } else {
            dropFetch();
            nextPieceSize = readsOn ? nextPieceSize : Math.min(MIN_PIECE_BYTES, maxPieceSize);
            int size = nextSize(start, wanted);
            piece = memory.buffer(piece, size, 0);
            source.read(start, piece, 0, size);
            pieceStart = start;
            pieceEnd = start + size;
        }
        if (readsOn && pieceEnd < end && !memory.isForSample()) {
            int size = nextSize(pieceEnd, (int) (start + wanted - pieceEnd));
            spare = memory.buffer(spare, size, 0);
            spareEnd = pieceEnd + size;
            fetch = source.readInBackground(pieceEnd, spare, size);
        }
    }

    private int nextSize(long start, int atLeast) {
        int size = (int) Math.min(end - start, Math.max(atLeast, nextPieceSize));
        nextPieceSize = (int) Math.min(2L * nextPieceSize, maxPieceSize);
        return size;
    }

    private void swapInFetched() {
        try {
            Objects.requireNonNull(fetch).join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : e;
        }
        fetch = null;
        byte[] used = piece;
        piece = spare;
        spare = used;
        pieceStart = pieceEnd;
        pieceEnd = spareEnd;
    }

    /** The failure of a fetch that nobody needs does not count. */
    private void dropFetch() {
        if (fetch != null) {
            fetch.exceptionally(failure -> null).join();
            fetch = null;
        }
    }
}
