package dev.sluice.scan.expression;

import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Text;
import dev.sluice.scan.vector.Vector;

/** SUBSTRING_CLIPPED. The result is a narrower span of the same bytes. */
final class Substring extends StrictFunction {
    Substring(Evaluator text, Evaluator position, Evaluator length) {
        super(text, position, length);
    }

    @Override
    void apply(Vector[] in, Selection selection, Vector out) {
        int[] rows = selection.rows();
        byte[] bytes = in[0].bytes;
        long[] spans = in[0].values;
        long[] positions = in[1].values;
        long[] lengths = in[2].values;
        out.bytes = bytes;
        for (int i = 0; i < selection.count(); i++) {
            int row = rows[i];
            out.values[row] = substring(bytes, spans[row], positions[row], lengths[row]);
        }
    }

    private static long substring(byte[] bytes, long span, long position, long length) {
        int start = Text.start(span);
        int end = Text.end(span);
        if (position == 1
                && length >= 0
                && length <= 2 * Long.BYTES
                && Utf8.startsWithAscii(bytes, start, (int) length)) {
            return Text.span(start, Math.min((int) length, end - start));
        }
        long first = position < 0 ? Utf8.countCodePoints(bytes, start, end) + position : Math.max(position - 1, 0);
        int from = Utf8.advance(bytes, start, end, first);
        int to = Utf8.advance(bytes, from, end, length + Math.min(first, 0));
        return Text.span(from, to - from);
    }
}
