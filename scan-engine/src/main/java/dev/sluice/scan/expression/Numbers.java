package dev.sluice.scan.expression;

import dev.sluice.protocol.Function;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.Values;
import dev.sluice.scan.format.ValueRange;
import java.math.BigDecimal;

/**
 * Builds arithmetic and casts from a few kernels. An integer is a decimal of scale 0, so every exact operation is the
 * same three steps: work on whole numbers, move the point, check the result's range.
 */
final class Numbers {
    /** Up to these a double holds the digits and the power of ten exactly, so one division rounds correctly. */
    private static final long EXACT_IN_DOUBLE = 1L << 53;

    private static final ValueRange ANY_LONG = new ValueRange(Long.MIN_VALUE, Long.MAX_VALUE, Reason.WIDE_DECIMAL);

    private Numbers() {}

    static Evaluator arithmetic(
            Function operation, Evaluator left, Type leftType, Evaluator right, Type rightType, Type result) {
        if (Types.isFloating(result)) {
            return toPrecision(new FloatArithmetic(operation, left, right), result);
        }
        int leftScale = leftType.getScale();
        int rightScale = rightType.getScale();
        int scale;
        int leftShift = 0;
        int rightShift = 0;
        if (operation == Function.MULTIPLY) {
            scale = leftScale + rightScale;
        } else if (operation == Function.DIVIDE) {
            scale = result.getScale();
            leftShift = Math.max(0, scale + rightScale - leftScale);
            rightShift = Math.max(0, leftScale - rightScale - scale);
        } else {
            scale = Math.max(leftScale, rightScale);
            leftShift = scale - leftScale;
            rightShift = scale - rightScale;
        }
        Evaluator exact = new ExactArithmetic(
                operation,
                shiftLeft(left, leftShift, result),
                shiftLeft(right, rightShift, result),
                onOverflow(result));
        return fit(exact, scale, result);
    }

    static Evaluator negate(Evaluator input, Type type) {
        if (Types.isFloating(type)) {
            return new Mapping(input, bits -> bits ^ Long.MIN_VALUE);
        }
        Evaluator negated = new ExactArithmetic(Function.SUBTRACT, constant(input, 0), input, onOverflow(type));
        return fit(negated, type.getScale(), type);
    }

    static Evaluator abs(Evaluator input, Type type) {
        if (Types.isFloating(type)) {
            return new Mapping(input, bits -> bits & Long.MAX_VALUE);
        }
        Evaluator sign = new Mapping(input, Long::signum);
        return fit(new ExactArithmetic(Function.MULTIPLY, input, sign, onOverflow(type)), type.getScale(), type);
    }

    static Evaluator cast(Evaluator input, Type from, Type to) {
        int scale = from.getScale();
        if (Types.isFloating(from)) {
            return toPrecision(input, to);
        }
        if (to.equals(Types.FLOAT32)) {
            return new Mapping(input, whole -> Double.doubleToRawLongBits((float) whole));
        }
        if (to.equals(Types.FLOAT64)) {
            return new Mapping(input, digits -> Double.doubleToRawLongBits(toDouble(digits, scale)));
        }
        return fit(input, scale, to);
    }

    /** A double has over twice a float's digits, so rounding its result again gives what float arithmetic would. */
    private static Evaluator toPrecision(Evaluator doubles, Type type) {
        return type.equals(Types.FLOAT32)
                ? new Mapping(doubles, bits -> Double.doubleToRawLongBits((float) Double.longBitsToDouble(bits)))
                : doubles;
    }

    private static double toDouble(long digits, int scale) {
        if (scale == 0) {
            return (double) digits;
        }
        if (scale <= ValueRange.LONG_DIGITS && digits > -EXACT_IN_DOUBLE && digits < EXACT_IN_DOUBLE) {
            return (double) digits / (double) ValueRange.powerOfTen(scale);
        }
        return BigDecimal.valueOf(digits, scale).doubleValue();
    }

    /** Brings whole numbers of some scale, which may be negative, to the result's scale and range. */
    static Evaluator fit(Evaluator input, int scale, Type result) {
        int shift = result.getScale() - scale;
        Evaluator scaled = shift >= 0 ? shiftLeft(input, shift, result) : shiftRight(input, -shift, result);
        ValueRange range = ValueRange.ofResult(result);
        return new RangeCheck(scaled, range == null ? ANY_LONG : range);
    }

    private static Evaluator shiftLeft(Evaluator input, int digits, Type result) {
        if (digits == 0) {
            return input;
        }
        int step = Math.min(digits, ValueRange.LONG_DIGITS);
        Evaluator factor = constant(input, ValueRange.powerOfTen(step));
        return shiftLeft(
                new ExactArithmetic(Function.MULTIPLY, input, factor, onOverflow(result)), digits - step, result);
    }

    /** Rounding half away from zero looks only at the first dropped digit, so the ones behind it can be cut first. */
    static Evaluator shiftRight(Evaluator input, int digits, Type result) {
        if (digits == 0) {
            return input;
        }
        if (digits > ValueRange.LONG_DIGITS) {
            return shiftRight(new Mapping(input, value -> value / 10), digits - 1, result);
        }
        Evaluator divisor = constant(input, ValueRange.powerOfTen(digits));
        return new ExactArithmetic(Function.DIVIDE, input, divisor, onOverflow(result));
    }

    private static Evaluator constant(Evaluator beside, long value) {
        return new Constant(beside.memory, Values.ofInteger(value));
    }

    private static Reason onOverflow(Type result) {
        return Types.isDecimal(result) ? Reason.WIDE_DECIMAL : Reason.ARITHMETIC_OVERFLOW;
    }
}
