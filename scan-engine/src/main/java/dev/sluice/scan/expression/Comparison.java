package dev.sluice.scan.expression;

import dev.sluice.scan.vector.Order;
import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Text;
import dev.sluice.scan.vector.Vector;

/** Compares whole numbers or text. Doubles arrive as their order keys. */
final class Comparison extends StrictFunction {
    private final Ordering ordering;
    private final boolean text;

    Comparison(Ordering ordering, Evaluator left, Evaluator right, boolean text) {
        super(left, right);
        this.ordering = ordering;
        this.text = text;
    }

    @Override
    boolean acceptsWide() {
        return true;
    }

    @Override
    void apply(Vector[] in, Selection selection, Vector out) {
        if (text || in[0].wide || in[1].wide) {
            compareEach(in[0], in[1], selection, out.values);
        } else {
            compareNumbers(in[0].values, in[1].values, selection, out.values);
        }
    }

    private void compareNumbers(long[] left, long[] right, Selection selection, long[] out) {
        int[] rows = selection.rows();
        int count = selection.count();
        long ifLess = ordering.test(-1);
        long ifEqual = ordering.test(0);
        long ifGreater = ordering.test(1);
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            long less = isLess(left[row], right[row]);
            long greater = isLess(right[row], left[row]);
            out[row] = (less & ifLess) | (greater & ifGreater) | (~(less | greater) & ifEqual);
        }
    }

    /** 1 or 0, without a branch for the processor to mispredict: the sign of the difference, corrected for overflow. */
    private static long isLess(long left, long right) {
        long difference = left - right;
        return (difference ^ ((left ^ right) & (difference ^ left))) >>> 63;
    }

    private void compareEach(Vector left, Vector right, Selection selection, long[] out) {
        int[] rows = selection.rows();
        boolean equality = text && ordering.isEquality();
        Order order = text ? Order.TEXT : Order.NUMBERS;
        for (int i = 0; i < selection.count(); i++) {
            int row = rows[i];
            if (equality) {
                out[row] = Text.equal(left.bytes, left.values[row], right.bytes, right.values[row]) ? 1 : 0;
            } else {
                out[row] = ordering.test(Integer.signum(order.compare(left, row, right, row)));
            }
        }
    }
}
