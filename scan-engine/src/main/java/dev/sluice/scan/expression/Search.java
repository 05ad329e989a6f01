package dev.sluice.scan.expression;

import dev.sluice.scan.vector.Text;
import dev.sluice.scan.vector.Words;

/** Finds bytes in bytes. The text must lie in a pooled buffer, since whole words are loaded past its end. */
final class Search {
    private static final long LOW_BITS = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    private Search() {}

    /** Whether the part lies at this position and ends by {@code end}. */
    static boolean occursAt(byte[] bytes, int position, int end, byte[] partBytes, long part) {
        int length = Text.length(part);
        return length <= end - position && Text.equal(bytes, Text.span(position, length), partBytes, part);
    }

    /** The part's first position, or -1. Eight positions are tried at once, on the part's first and last byte. */
    static int find(byte[] bytes, int start, int end, byte[] partBytes, long part) {
        int length = Text.length(part);
        if (length == 0) {
            return start;
        }
        long firsts = (partBytes[Text.start(part)] & 0xFFL) * LOW_BITS;
        long lasts = (partBytes[Text.end(part) - 1] & 0xFFL) * LOW_BITS;
        for (int position = start; position <= end - length; position += Long.BYTES) {
            long differences =
                    (Words.getLong(bytes, position) ^ firsts) | (Words.getLong(bytes, position + length - 1) ^ lasts);
            for (long candidates = (differences - LOW_BITS) & ~differences & HIGH_BITS;
                    candidates != 0;
                    candidates &= candidates - 1) {
                int candidate = position + Long.numberOfTrailingZeros(candidates) / Byte.SIZE;
                if (occursAt(bytes, candidate, end, partBytes, part)) {
                    return candidate;
                }
            }
        }
        return -1;
    }
}
