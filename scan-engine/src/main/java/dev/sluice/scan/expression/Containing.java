package dev.sluice.scan.expression;

import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Text;
import dev.sluice.scan.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A test that only text with a certain part in it can pass. Where the values lie one after another, as in a page, the
 * search runs on across them, so a row without the part costs no start and no end of a loop.
 */
final class Containing extends StrictFunction {
    private final byte[] partBytes;
    private final long part;
    private final RowFunction.@Nullable Kernel furtherTest;

    /** @param furtherTest null if having the part is enough */
    Containing(Evaluator text, byte[] part, RowFunction.@Nullable Kernel furtherTest) {
        super(text);
        this.partBytes = Arrays.copyOf(part, part.length + Long.BYTES);
        this.part = Text.span(0, part.length);
        this.furtherTest = furtherTest;
    }

    @Override
    void apply(Vector[] in, Selection selection, Vector out) {
        byte[] bytes = in[0].bytes;
        long[] spans = in[0].values;
        int[] rows = selection.rows();
        int count = selection.count();
        int commonEnd = count > 0 && liesInOrder(spans, rows, count) ? Text.end(spans[rows[count - 1]]) : 0;
        int next = -1;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            int start = Text.start(spans[row]);
            int end = Text.end(spans[row]);
            if (next < start || commonEnd == 0) {
                next = Search.find(bytes, start, Math.max(end, commonEnd), partBytes, part) & Integer.MAX_VALUE;
            }
            boolean found = next <= end - Text.length(part);
            out.values[row] = !found ? 0 : furtherTest == null ? 1 : furtherTest.apply(in, row, out);
        }
    }

    /** Whether each value starts after the last one's end, and the gaps are no longer than the values. */
    private static boolean liesInOrder(long[] spans, int[] rows, int count) {
        int end = 0;
        int gaps = 0;
        long length = 0;
        for (int i = 0; i < count; i++) {
            long span = spans[rows[i]];
            gaps |= Text.start(span) - end;
            end = Text.end(span);
            length += Text.length(span);
        }
        return gaps >= 0 && end - Text.start(spans[rows[0]]) <= 2 * length;
    }
}
