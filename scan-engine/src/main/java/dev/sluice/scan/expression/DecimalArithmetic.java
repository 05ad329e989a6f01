package dev.sluice.scan.expression;

import dev.sluice.protocol.Function;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;
import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;

/** Runs a decimal operation on 64-bit numbers, and again on unbounded ones for a batch in which those overflow. */
final class DecimalArithmetic extends Evaluator {
    private final List<Evaluator> operands;
    private final Evaluator narrow;
    private final Evaluator unbounded;

    /** For an operation with one operand, the lists have one element. */
    DecimalArithmetic(Function operation, Evaluator narrow, List<Evaluator> operands, List<Type> types, Type result) {
        super(narrow.memory);
        this.operands = operands;
        this.narrow = narrow;
        unbounded = new Unbounded(operation, operands, types, result);
    }

    @Override
    Vector compute(Selection rows) {
        // Outside the try, or an operand that hands back would be evaluated twice for each operation above it.
        operands.forEach(operand -> operand.evaluate(rows));
        try {
            return narrow.evaluate(rows);
        } catch (HandBackException e) {
            if (e.reason() != Reason.WIDE_DECIMAL) {
                throw e;
            }
            return unbounded.evaluate(rows);
        }
    }

    private static final class Unbounded extends StrictFunction {
        private final Function operation;
        private final List<Type> types;
        private final Type result;
        private final BigInteger limit;

        Unbounded(Function operation, List<Evaluator> operands, List<Type> types, Type result) {
            super(operands.toArray(Evaluator[]::new));
            this.operation = operation;
            this.types = types;
            this.result = result;
            limit = BigInteger.TEN.pow(result.getPrecision());
        }

        @Override
        boolean acceptsWide() {
            return true;
        }

        @Override
        void apply(Vector[] in, Selection selection, Vector out) {
            int[] rows = selection.rows();
            for (int i = 0; i < selection.count(); i++) {
                int row = rows[i];
                BigDecimal exact = calculate(operand(in, 0, row), operand(in, in.length - 1, row));
                if (Types.isFloating(result)) {
                    out.values[row] = Double.doubleToRawLongBits(exact.doubleValue());
                    continue;
                }
                BigInteger digits =
                        exact.setScale(result.getScale(), RoundingMode.HALF_UP).unscaledValue();
                if (digits.abs().compareTo(limit) >= 0) {
                    throw new HandBackException(Reason.ARITHMETIC_OVERFLOW, "a decimal does not fit its type");
                }
                out.setHalves(
                        row,
                        digits.bitLength() < Long.SIZE
                                ? digits.longValue() >> 63
                                : digits.shiftRight(Long.SIZE).longValue(),
                        digits.longValue());
            }
        }

        private BigDecimal operand(Vector[] in, int index, int row) {
            long value = in[index].values[row];
            long wraps = in[index].wrapsAt(row);
            int scale = types.get(index).getScale();
            return wraps == 0
                    ? BigDecimal.valueOf(value, scale)
                    : new BigDecimal(
                            BigInteger.valueOf(wraps).shiftLeft(Long.SIZE).add(BigInteger.valueOf(value)), scale);
        }

        private BigDecimal calculate(BigDecimal left, BigDecimal right) {
            if (right.signum() == 0 && (operation == Function.DIVIDE || operation == Function.REMAINDER)) {
                throw new HandBackException(Reason.DIVISION_BY_ZERO, "a divisor is zero");
            }
            return switch (operation) {
                case ADD -> left.add(right);
                case SUBTRACT -> left.subtract(right);
                case MULTIPLY -> left.multiply(right);
                case DIVIDE -> left.divide(right, result.getScale(), RoundingMode.HALF_UP);
                case REMAINDER -> left.remainder(right);
                case NEGATE -> left.negate();
                case ABS -> left.abs();
                case ROUND -> left.setScale(right.intValue(), RoundingMode.HALF_UP);
                case FLOOR -> left.setScale(0, RoundingMode.FLOOR);
                case CEILING -> left.setScale(0, RoundingMode.CEILING);
                default -> left;
            };
        }
    }
}
