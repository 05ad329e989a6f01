package dev.sluice.scan.expression;

import dev.sluice.scan.vector.Text;
import dev.sluice.scan.vector.Words;

/** Finds bytes in bytes. Whole words are loaded past the ends of both, which pooled buffers allow. */
final class Search {
    private static final long LOW_BITS = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    private Search() {}

    /** Whether the part lies at this position and ends by {@code end}. */
    static boolean occursAt(byte[] bytes, int position, int end, byte[] partBytes, long part) {
        int length = Text.length(part);
        return length <= end - position && Text.equal(bytes, Text.span(position, length), partBytes, part);
    }

    /** The part's first position, or -1. Eight positions are tried at once, on the part's first, middle and last byte. */
    static int find(byte[] bytes, int start, int end, byte[] partBytes, long part) {
        int length = Text.length(part);
        if (length == 0) {
            return start;
        }
        int middle = length / 2;
        int last = length - 1;
        long firsts = (partBytes[Text.start(part)] & 0xFFL) * LOW_BITS;
        long middles = (partBytes[Text.start(part) + middle] & 0xFFL) * LOW_BITS;
        long lasts = (partBytes[Text.start(part) + last] & 0xFFL) * LOW_BITS;
        int limit = end - last;
        for (int position = start; position < limit; position += Long.BYTES) {
            long differences = (Words.getLong(bytes, position) ^ firsts)
                    | (Words.getLong(bytes, position + middle) ^ middles)
                    | (Words.getLong(bytes, position + last) ^ lasts);
            long candidates = (differences - LOW_BITS) & ~differences & HIGH_BITS;
            if (candidates != 0) {
                int found = firstOf(candidates, bytes, position, end, partBytes, part);
                if (found >= 0) {
                    return found;
                }
            }
        }
        return -1;
    }

    private static int firstOf(long candidates, byte[] bytes, int position, int end, byte[] partBytes, long part) {
        for (long left = candidates; left != 0; left &= left - 1) {
            int candidate = position + Long.numberOfTrailingZeros(left) / Byte.SIZE;
            if (occursAt(bytes, candidate, end, partBytes, part)) {
                return candidate;
            }
        }
        return -1;
    }
}
