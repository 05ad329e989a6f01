package dev.sluice.scan.vector;

import java.util.Arrays;

/**
 * A text value is a span of its vector's bytes, packed into one {@code long}: the start in the upper half and the
 * length in the lower. Code that only moves values about therefore treats text like any other type.
 */
public final class Text {
    private Text() {}

    public static long span(int start, int length) {
        return (long) start << Integer.SIZE | length;
    }

    public static int start(long span) {
        return (int) (span >>> Integer.SIZE);
    }

    public static int length(long span) {
        return (int) span;
    }

    public static int end(long span) {
        return start(span) + length(span);
    }

    /** Loads a word from the start of each, which pooled buffers allow. That settles most pairs. */
    public static boolean equal(byte[] leftBytes, long left, byte[] rightBytes, long right) {
        int length = length(left);
        if (length != length(right) || length == 0) {
            return length == length(right);
        }
        long differences = Words.getLong(leftBytes, start(left)) ^ Words.getLong(rightBytes, start(right));
        if (length <= Long.BYTES) {
            return differences << (Long.SIZE - Byte.SIZE * length) == 0;
        }
        return differences == 0
                && Arrays.equals(leftBytes, start(left), end(left), rightBytes, start(right), end(right));
    }

    public static int compare(byte[] leftBytes, long left, byte[] rightBytes, long right) {
        return Arrays.compareUnsigned(leftBytes, start(left), end(left), rightBytes, start(right), end(right));
    }
}
