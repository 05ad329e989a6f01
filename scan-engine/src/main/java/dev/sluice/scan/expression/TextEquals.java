package dev.sluice.scan.expression;

import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Text;
import dev.sluice.scan.vector.Vector;
import dev.sluice.scan.vector.Words;
import java.util.Arrays;

/** Equality with a literal that is not empty. The length and the first word turn nearly every other value away. */
final class TextEquals extends StrictFunction {
    private final byte[] literal;
    private final int length;

    TextEquals(Evaluator text, byte[] literal) {
        super(text);
        length = literal.length;
        this.literal = Arrays.copyOf(literal, length + Long.BYTES);
    }

    @Override
    void apply(Vector[] in, Selection selection, Vector out) {
        int[] rows = selection.rows();
        if (compareStarts(in[0].bytes, in[0].values, rows, selection.count(), out.values) && length > Long.BYTES) {
            for (int i = 0; i < selection.count(); i++) {
                int row = rows[i];
                if (out.values[row] == 1
                        && !Text.equal(in[0].bytes, in[0].values[row], literal, Text.span(0, length))) {
                    out.values[row] = 0;
                }
            }
        }
    }

    /** Returns whether any row passed. */
    private boolean compareStarts(byte[] bytes, long[] spans, int[] rows, int count, long[] verdicts) {
        long mask = -1L >>> (Long.SIZE - Byte.SIZE * Math.min(length, Long.BYTES));
        long start = Words.getLong(literal, 0);
        long any = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            long span = spans[row];
            long differences = ((Words.getLong(bytes, Text.start(span)) ^ start) & mask) | (Text.length(span) ^ length);
            long verdict = (~differences & (differences - 1)) >>> 63;
            verdicts[row] = verdict;
            any |= verdict;
        }
        return any != 0;
    }
}
