package dev.sluice.scan.format;

import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Type;
import java.time.LocalDate;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The whole numbers that the agent can answer for, and why it hands back any other. */
public record ValueRange(long min, long max, Reason reasonOutside) {
    /** A {@code long} holds every number of this many digits. */
    public static final int LONG_DIGITS = 18;

    /** What a reader yields for a stored decimal that does not fit a {@code long}. */
    public static final long TOO_WIDE = Long.MAX_VALUE;

    private static final long FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15).toEpochDay();
    private static final long[] POWERS_OF_TEN =
            LongStream.iterate(1, power -> power * 10).limit(LONG_DIGITS + 1).toArray();

    /** For a computed value. Null if every {@code long} is valid. */
    public static @Nullable ValueRange ofResult(Type type) {
        return ofType(type, Reason.ARITHMETIC_OVERFLOW);
    }

    /** For a stored value. Null if whatever a reader yields is valid. */
    public static @Nullable ValueRange ofStored(Type type, boolean prolepticDates) {
        return switch (type.getKind()) {
            case DATE ->
                prolepticDates ? null : new ValueRange(FIRST_GREGORIAN_DAY, Long.MAX_VALUE, Reason.CALENDAR_REBASE);
            case DECIMAL ->
                type.getPrecision() > LONG_DIGITS
                        ? new ValueRange(Long.MIN_VALUE, TOO_WIDE - 1, Reason.WIDE_DECIMAL)
                        : ofType(type, Reason.SCHEMA_MISMATCH);
            case INT8, INT16 -> ofType(type, Reason.SCHEMA_MISMATCH);
            default -> null;
        };
    }

    public static long powerOfTen(int exponent) {
        return POWERS_OF_TEN[exponent];
    }

    public boolean contains(long value) {
        return value >= min && value <= max;
    }

    private static @Nullable ValueRange ofType(Type type, Reason reason) {
        int digits = type.getPrecision();
        return switch (type.getKind()) {
            case INT8 -> new ValueRange(Byte.MIN_VALUE, Byte.MAX_VALUE, reason);
            case INT16 -> new ValueRange(Short.MIN_VALUE, Short.MAX_VALUE, reason);
            case INT32 -> new ValueRange(Integer.MIN_VALUE, Integer.MAX_VALUE, reason);
            case DECIMAL ->
                digits > LONG_DIGITS ? null : new ValueRange(1 - powerOfTen(digits), powerOfTen(digits) - 1, reason);
            default -> null;
        };
    }
}
