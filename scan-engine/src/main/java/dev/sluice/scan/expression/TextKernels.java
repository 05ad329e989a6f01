package dev.sluice.scan.expression;

import dev.sluice.scan.vector.Text;
import dev.sluice.scan.vector.Vector;
import java.nio.charset.StandardCharsets;

/** The {@link RowFunction.Kernel}s of the functions on text. The first argument is the text worked on. */
final class TextKernels {
    private static final byte[] SPACES = " ".repeat(64).getBytes(StandardCharsets.US_ASCII);
    private static final int CASE_BIT = 'a' - 'A';

    private TextKernels() {}

    static long startsWith(Vector[] in, int row, Vector out) {
        long text = in[0].values[row];
        return Search.occursAt(in[0].bytes, Text.start(text), Text.end(text), in[1].bytes, in[1].values[row]) ? 1 : 0;
    }

    static long endsWith(Vector[] in, int row, Vector out) {
        long text = in[0].values[row];
        long part = in[1].values[row];
        int position = Math.max(Text.start(text), Text.end(text) - Text.length(part));
        return Search.occursAt(in[0].bytes, position, Text.end(text), in[1].bytes, part) ? 1 : 0;
    }

    static long contains(Vector[] in, int row, Vector out) {
        long text = in[0].values[row];
        return Search.find(in[0].bytes, Text.start(text), Text.end(text), in[1].bytes, in[1].values[row]) < 0 ? 0 : 1;
    }

    static long length(Vector[] in, int row, Vector out) {
        long text = in[0].values[row];
        return Utf8.countCodePoints(in[0].bytes, Text.start(text), Text.end(text));
    }

    static long position(Vector[] in, int row, Vector out) {
        int start = Text.start(in[0].values[row]);
        int found = findSecond(in, row, start);
        return found < 0 ? 0 : Utf8.countCodePoints(in[0].bytes, start, found) + 1L;
    }

    /** Flips the case of the 26 letters from the given one on. */
    static long changeCase(Vector[] in, int row, Vector out, char firstLetter) {
        long copy = out.appendText(in[0].bytes, in[0].values[row]);
        byte[] bytes = out.bytes;
        Doubt.unless(Utf8.isAscii(bytes, Text.start(copy), Text.end(copy)), "the case of text that is not ASCII");
        for (int i = Text.start(copy); i < Text.end(copy); i++) {
            int offset = bytes[i] - firstLetter;
            bytes[i] ^= (byte) (~(offset | ('z' - 'a' - offset)) >> 31 & CASE_BIT);
        }
        return copy;
    }

    static long trim(Vector[] in, int row, Vector out, boolean left, boolean right) {
        byte[] bytes = in[0].bytes;
        int start = Text.start(in[0].values[row]);
        int end = Text.end(in[0].values[row]);
        while (left && start < end && bytes[start] == ' ') {
            start++;
        }
        while (right && start < end && bytes[end - 1] == ' ') {
            end--;
        }
        out.bytes = bytes;
        return Text.span(start, end - start);
    }

    static long concat(Vector[] in, int row, Vector out) {
        int start = out.usedBytes();
        for (Vector part : in) {
            out.appendText(part.bytes, part.values[row]);
        }
        return appendedSince(start, out);
    }

    static long replace(Vector[] in, int row, Vector out) {
        int start = out.usedBytes();
        int position = Text.start(in[0].values[row]);
        for (int found = findSecond(in, row, position); found >= 0; found = findSecond(in, row, position)) {
            out.appendBytes(in[0].bytes, position, found - position);
            out.appendText(in[2].bytes, in[2].values[row]);
            position = found + Text.length(in[1].values[row]);
        }
        out.appendBytes(in[0].bytes, position, Text.end(in[0].values[row]) - position);
        return appendedSince(start, out);
    }

    static long splitPart(Vector[] in, int row, Vector out, boolean mustExist) {
        int start = Text.start(in[0].values[row]);
        int end = Text.end(in[0].values[row]);
        long number = in[2].values[row];
        Doubt.unless(number >= 1, "a part's number is below 1");
        // Engines split decoded text, in which malformed bytes have been replaced.
        Utf8.countCodePoints(in[0].bytes, start, end);
        out.bytes = in[0].bytes;
        int found = findSecond(in, row, start);
        for (; number > 1 && found >= 0; number--) {
            start = found + Text.length(in[1].values[row]);
            found = findSecond(in, row, start);
        }
        Doubt.unless(number == 1 || !mustExist, "a part does not exist");
        return Text.span(start, number > 1 ? 0 : (found < 0 ? end : found) - start);
    }

    static long padSpaces(Vector[] in, int row, Vector out) {
        int start = Text.start(out.appendText(in[0].bytes, in[0].values[row]));
        for (long missing = in[1].values[row] - length(in, row, out); missing > 0; missing -= SPACES.length) {
            out.appendBytes(SPACES, 0, (int) Math.min(missing, SPACES.length));
        }
        return appendedSince(start, out);
    }

    /** Where the second argument next occurs in the first, or -1. Only whole code points can then match. */
    private static int findSecond(Vector[] in, int row, int from) {
        long part = in[1].values[row];
        Doubt.unless(
                Utf8.countCodePoints(in[1].bytes, Text.start(part), Text.end(part)) > 0,
                "the text to search for is empty");
        return Search.find(in[0].bytes, from, Text.end(in[0].values[row]), in[1].bytes, part);
    }

    private static long appendedSince(int start, Vector out) {
        return Text.span(start, out.usedBytes() - start);
    }
}
