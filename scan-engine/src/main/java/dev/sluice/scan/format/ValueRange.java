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

    /** What a reader yields for a stored date or timestamp that it cannot convert. */
    public static final long UNREADABLE_TIME = Long.MIN_VALUE;

    /** Before 1900, zones had offsets that the JDK's two calendars disagree on. */
    public static final long FIRST_MODERN_MICROSECOND = LocalDate.of(1900, 1, 1).toEpochDay() * 86_400_000_000L;

    public static final long FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15).toEpochDay();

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
                prolepticDates ? null : new ValueRange(FIRST_GREGORIAN_DAY, Integer.MAX_VALUE, Reason.CALENDAR_REBASE);
            case TIMESTAMP, LOCAL_TIMESTAMP ->
                new ValueRange(
                        prolepticDates ? UNREADABLE_TIME + 1 : FIRST_MODERN_MICROSECOND,
                        Long.MAX_VALUE,
                        Reason.CALENDAR_REBASE);
            case DECIMAL, INT8, INT16 -> ofType(type, Reason.SCHEMA_MISMATCH);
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
            case INT32, DATE -> new ValueRange(Integer.MIN_VALUE, Integer.MAX_VALUE, reason);
            case DECIMAL ->
                digits > LONG_DIGITS ? null : new ValueRange(1 - powerOfTen(digits), powerOfTen(digits) - 1, reason);
            default -> null;
        };
    }
}
