package dev.sluice.scan.format;

import java.util.concurrent.CompletableFuture;

/**
 * The bytes of one file. Its methods throw {@code HandBackException} for bytes that only the engine can reach, and
 * {@code RefusalException} when the request cannot go on.
 */
public interface ByteSource {
    long length();

    /** Reads exactly these bytes, which must lie inside the file. */
    void read(long position, byte[] target, int offset, int length);

    /** As {@link #read}, into the start of the target. A source that waits for its bytes does so on another thread. */
    default CompletableFuture<?> readInBackground(long position, byte[] target, int length) {
        return CompletableFuture.runAsync(() -> read(position, target, 0, length), Runnable::run);
    }

    /** Reads the last bytes of the file, which a source may get in another way than the rest. */
    default void readTail(byte[] target, int length) {
        read(length() - length, target, 0, length);
    }

    /**
     * Checks that the caller may read this range, before anything that the footer says about it is revealed. False if
     * no part of it is within reach to be checked.
     */
    boolean authorize(long start, long end);
}
