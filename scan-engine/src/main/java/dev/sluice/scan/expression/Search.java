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

    /** The part's first position, or -1. */
    static int find(byte[] bytes, int start, int end, byte[] partBytes, long part) {
        int length = Text.length(part);
        if (length == 0) {
            return start;
        }
        long firsts = (partBytes[Text.start(part)] & 0xFFL) * LOW_BITS;
        long lasts = (partBytes[Text.end(part) - 1] & 0xFFL) * LOW_BITS;
        int limit = end - length + 1;
        for (int position = start; position < limit; position++) {
            position = nextCandidate(bytes, position, limit, firsts, length - 1, lasts);
            if (occursAt(bytes, position, end, partBytes, part)) {
                return position;
            }
        }
        return -1;
    }

    /** Tries eight positions at once, on the part's first and last byte. The result may lie past the limit. */
    private static int nextCandidate(byte[] bytes, int start, int limit, long firsts, int distance, long lasts) {
        for (int position = start; position < limit; position += Long.BYTES) {
            long differences =
                    (Words.getLong(bytes, position) ^ firsts) | (Words.getLong(bytes, position + distance) ^ lasts);
            long candidates = (differences - LOW_BITS) & ~differences & HIGH_BITS;
            if (candidates != 0) {
                return position + (Long.numberOfTrailingZeros(candidates) >>> 3);
            }
        }
        return limit;
    }
}
