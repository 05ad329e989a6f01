package dev.sluice.scan.expression;

import dev.sluice.protocol.Reason;
import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.vector.Words;

/** Walks text by code points. Engines step over malformed bytes differently, so meeting one hands the unit back. */
final class Utf8 {
    private static final long HIGH_BITS = 0x8080808080808080L;

    private Utf8() {}

    /** The position that many code points further on, or {@code end} if the text is shorter. */
    static int advance(byte[] bytes, int start, int end, long codePoints) {
        int position = start;
        long remaining = codePoints;
        while (remaining > 0 && position < end) {
            int ascii = asciiRun(bytes, position);
            int steps = (int) Math.min(ascii, Math.min(remaining, end - position));
            position += ascii == 0 ? sequenceLength(bytes, position, end) : steps;
            remaining -= ascii == 0 ? 1 : steps;
        }
        return position;
    }

    static int countCodePoints(byte[] bytes, int start, int end) {
        int count = 0;
        int position = start;
        while (position < end) {
            int ascii = Math.min(asciiRun(bytes, position), end - position);
            position += ascii == 0 ? sequenceLength(bytes, position, end) : ascii;
            count += Math.max(ascii, 1);
        }
        return count;
    }

    static boolean isAscii(byte[] bytes, int start, int end) {
        int position = start;
        while (position < end && asciiRun(bytes, position) == Long.BYTES) {
            position += Long.BYTES;
        }
        return position >= end || asciiRun(bytes, position) >= end - position;
    }

    /** For at most two words. It may look past the text's end, and be false because of what lies there. */
    static boolean startsWithAscii(byte[] bytes, int start, int length) {
        int first = asciiRun(bytes, start);
        return first >= length || (first == Long.BYTES && first + asciiRun(bytes, start + Long.BYTES) >= length);
    }

    /** How many of the next eight bytes are ASCII before the first that is not. It may look past the text's end. */
    private static int asciiRun(byte[] bytes, int position) {
        return Long.numberOfTrailingZeros(Words.getLong(bytes, position) & HIGH_BITS) / Byte.SIZE;
    }

    private static int sequenceLength(byte[] bytes, int position, int end) {
        int lead = bytes[position] & 0xFF;
        int length = Integer.numberOfLeadingZeros(~lead << 24);
        boolean valid = lead >= 0xC2 && lead <= 0xF4 && length <= end - position;
        for (int i = 1; valid && i < length; i++) {
            valid = (bytes[position + i] & 0xC0) == 0x80;
        }
        if (!valid || isOverlongOrNoCodePoint(lead, bytes[position + 1] & 0xFF)) {
            throw new HandBackException(Reason.INVALID_UTF8, "text is not UTF-8");
        }
        return length;
    }

    /** Table 3-7 of the Unicode Standard narrows the second byte after these four. */
    private static boolean isOverlongOrNoCodePoint(int lead, int second) {
        return (lead == 0xE0 && second < 0xA0)
                || (lead == 0xED && second > 0x9F)
                || (lead == 0xF0 && second < 0x90)
                || (lead == 0xF4 && second > 0x8F);
    }
}
