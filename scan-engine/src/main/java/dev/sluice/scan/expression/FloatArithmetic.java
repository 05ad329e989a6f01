package dev.sluice.scan.expression;

import dev.sluice.protocol.Function;
import dev.sluice.protocol.Reason;
import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Vector;

/** IEEE 754 arithmetic, except that a zero divisor goes to the engine, since engines disagree on it. */
final class FloatArithmetic extends StrictFunction {
    private final Function operation;

    FloatArithmetic(Function operation, Evaluator left, Evaluator right) {
        super(left, right);
        this.operation = operation;
    }

    @Override
    void apply(Vector[] in, Selection selection, Vector out) {
        int[] rows = selection.rows();
        long[] left = in[0].values;
        long[] right = in[1].values;
        for (int i = 0; i < selection.count(); i++) {
            int row = rows[i];
            double result = calculate(Double.longBitsToDouble(left[row]), Double.longBitsToDouble(right[row]));
            out.values[row] = Double.doubleToRawLongBits(result);
        }
    }

    private double calculate(double left, double right) {
        return switch (operation) {
            case ADD -> left + right;
            case SUBTRACT -> left - right;
            case MULTIPLY -> left * right;
            case REMAINDER -> left % divisor(right);
            default -> left / divisor(right);
        };
    }

    private static double divisor(double value) {
        if (value == 0) {
            throw new HandBackException(Reason.DIVISION_BY_ZERO, "a divisor is zero");
        }
        return value;
    }
}
