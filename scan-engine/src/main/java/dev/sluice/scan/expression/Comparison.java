package dev.sluice.scan.expression;

import dev.sluice.scan.vector.Order;
import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Text;
import dev.sluice.scan.vector.Vector;

/** Compares whole numbers or text. Doubles arrive as their order keys. */
final class Comparison extends StrictFunction {
    private final Ordering ordering;
    private final Order order;

    Comparison(Ordering ordering, Evaluator left, Evaluator right, Order order) {
        super(left, right);
        this.ordering = ordering;
        this.order = order;
    }

    @Override
    boolean acceptsWide() {
        return true;
    }

    @Override
    void apply(Vector[] in, Selection selection, Vector out) {
        if (order == Order.TEXT && ordering.isEquality()) {
            compareTextForEquality(in[0], in[1], selection, out.values);
        } else if (order == Order.TEXT || in[0].wide || in[1].wide) {
            compareEach(in[0], in[1], selection, out.values);
        } else if (!ordering.isEquality()
                && selection.isDense()
                && Math.max(in[0].magnitude, in[1].magnitude) < 1L << 62) {
            boolean less = ordering.test(-1) == 1;
            isBelow(in[less ? 0 : 1].values, in[less ? 1 : 0].values, ordering.test(0), selection.end(), out.values);
        } else {
            compareNumbers(in[0].values, in[1].values, selection, out.values);
        }
    }

    /** Whether {@code left < right + margin}, for numbers whose difference cannot overflow. The compiler vectorizes it. */
    private static void isBelow(long[] left, long[] right, long margin, int end, long[] out) {
        for (int row = 0; row < end; row++) {
            out[row] = (left[row] - right[row] - margin) >>> 63;
        }
    }

    private static void compareTextForEquality(Vector left, Vector right, Selection selection, long[] out) {
        int[] rows = selection.rows();
        for (int i = 0; i < selection.count(); i++) {
            int row = rows[i];
            out[row] = Text.equal(left.bytes, left.values[row], right.bytes, right.values[row]) ? 1 : 0;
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
        for (int i = 0; i < selection.count(); i++) {
            out[rows[i]] = ordering.test(Integer.signum(order.compare(left, rows[i], right, rows[i])));
        }
    }
}
