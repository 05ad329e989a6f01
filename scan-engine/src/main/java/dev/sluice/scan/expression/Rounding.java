package dev.sluice.scan.expression;

import dev.sluice.protocol.Function;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;
import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.format.ValueRange;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** ROUND, FLOOR, CEILING and CAST_TRUNCATING. */
final class Rounding {
    private Rounding() {}

    static Evaluator round(Evaluator input, Type from, int places, Type to) {
        if (Types.isFloating(from)) {
            return new Mapping(input, bits -> Double.doubleToRawLongBits(round(Double.longBitsToDouble(bits), places)));
        }
        int dropped = Math.max(from.getScale() - places, 0);
        return Numbers.fit(Numbers.shiftRight(input, dropped, to), from.getScale() - dropped, to);
    }

    /** To a whole number, in the direction that the function names. */
    static Evaluator toWhole(Function function, Evaluator input, Type from, Type to) {
        if (Types.isFloating(from)) {
            return Numbers.fit(new Mapping(input, bits -> toWhole(function, Double.longBitsToDouble(bits))), 0, to);
        }
        Evaluator whole = input;
        // Rounding in one direction may be done in steps.
        for (int left = from.getScale(); left > 0; left -= ValueRange.LONG_DIGITS) {
            long divisor = ValueRange.powerOfTen(Math.min(left, ValueRange.LONG_DIGITS));
            whole = new Mapping(whole, digits -> divide(function, digits, divisor));
        }
        return Numbers.fit(whole, 0, to);
    }

    private static double round(double value, int places) {
        return Double.isFinite(value)
                ? BigDecimal.valueOf(value)
                        .setScale(places, RoundingMode.HALF_UP)
                        .doubleValue()
                : value;
    }

    private static long toWhole(Function function, double value) {
        if (Double.isNaN(value) || Math.abs(value) >= 0x1p63) {
            throw new HandBackException(Reason.ARITHMETIC_OVERFLOW, "a float does not fit 64 bits");
        }
        return (long)
                (function == Function.FLOOR
                        ? Math.floor(value)
                        : function == Function.CEILING ? Math.ceil(value) : value);
    }

    private static long divide(Function function, long digits, long divisor) {
        return switch (function) {
            case FLOOR -> Math.floorDiv(digits, divisor);
            case CEILING -> digits / divisor + (digits % divisor > 0 ? 1 : 0);
            default -> digits / divisor;
        };
    }
}
