package dev.sluice.scan.expression;

import dev.sluice.protocol.Function;
import dev.sluice.protocol.Reason;
import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Vector;

/**
 * Arithmetic on 64-bit whole numbers. DIVIDE rounds half away from zero. When the operands' magnitudes rule out an
 * overflow, the loops have no checks and the compiler vectorizes them.
 */
final class ExactArithmetic extends StrictFunction {
    private final Function operation;
    private final Reason onOverflow;

    ExactArithmetic(Function operation, Evaluator left, Evaluator right, Reason onOverflow) {
        super(left, right);
        this.operation = operation;
        this.onOverflow = onOverflow;
    }

    @Override
    void apply(Vector[] in, Selection selection, Vector out) {
        long bound = bound(in[0].magnitude, in[1].magnitude);
        if (bound < Long.MAX_VALUE && selection.isDense()) {
            applyUnchecked(in[0].values, in[1].values, selection.end(), out.values);
            out.magnitude = bound;
        } else {
            out.magnitude = 0;
            out.widenMagnitude(applyChecked(in[0].values, in[1].values, selection, out.values));
        }
    }

    /** The result's magnitude, or {@code Long.MAX_VALUE} if the operation might fail. */
    private long bound(long left, long right) {
        return switch (operation) {
            case ADD, SUBTRACT -> left + right < 0 ? Long.MAX_VALUE : left + right;
            case MULTIPLY -> Math.multiplyHigh(left, right) != 0 || left * right < 0 ? Long.MAX_VALUE : left * right;
            default -> Long.MAX_VALUE;
        };
    }

    private void applyUnchecked(long[] left, long[] right, int end, long[] out) {
        if (operation == Function.ADD) {
            for (int row = 0; row < end; row++) {
                out[row] = left[row] + right[row];
            }
        } else if (operation == Function.SUBTRACT) {
            for (int row = 0; row < end; row++) {
                out[row] = left[row] - right[row];
            }
        } else {
            for (int row = 0; row < end; row++) {
                out[row] = left[row] * right[row];
            }
        }
    }

    private long applyChecked(long[] left, long[] right, Selection selection, long[] out) {
        int[] rows = selection.rows();
        long bits = 0;
        try {
            for (int i = 0; i < selection.count(); i++) {
                int row = rows[i];
                long value = exact(left[row], right[row]);
                out[row] = value;
                bits |= value ^ value >> 63;
            }
        } catch (ArithmeticException e) {
            throw new HandBackException(onOverflow, "a result does not fit 64 bits");
        }
        return bits;
    }

    private long exact(long left, long right) {
        return switch (operation) {
            case ADD -> Math.addExact(left, right);
            case SUBTRACT -> Math.subtractExact(left, right);
            case MULTIPLY -> Math.multiplyExact(left, right);
            case REMAINDER -> left % divisor(right);
            case INTEGER_DIVIDE -> right == -1 ? Math.negateExact(left) : left / divisor(right);
            default -> divideRounding(left, divisor(right));
        };
    }

    private static long divideRounding(long dividend, long divisor) {
        long numerator = Math.absExact(dividend);
        long denominator = Math.absExact(divisor);
        long remainder = numerator % denominator;
        long quotient = numerator / denominator + (remainder >= denominator - remainder ? 1 : 0);
        return (dividend ^ divisor) < 0 ? -quotient : quotient;
    }

    private static long divisor(long value) {
        if (value == 0) {
            throw new HandBackException(Reason.DIVISION_BY_ZERO, "a divisor is zero");
        }
        return value;
    }
}
