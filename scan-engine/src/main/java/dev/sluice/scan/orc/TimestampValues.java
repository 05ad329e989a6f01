package dev.sluice.scan.orc;

import dev.sluice.scan.format.ValueRange;
import dev.sluice.scan.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Seconds since 2015 in one stream and nanoseconds in another, as microseconds since 1970. */
final class TimestampValues implements ValueDecoder {
    private static final long NANOSECONDS_PER_SECOND = 1_000_000_000;
    private static final long MICROSECONDS_PER_SECOND = 1_000_000;
    /** Leaves room for the epoch and any offset. */
    private static final long MAX_SECONDS = Long.MAX_VALUE / MICROSECONDS_PER_SECOND - (1L << 32);

    private final Runs seconds;
    private final Runs fractions;
    private final boolean exact;
    private final long epochSecond;
    private final Clock.@Nullable Move move;

    /** @param exact whether a value finer than a microsecond is unreadable, rather than cut */
    TimestampValues(Runs seconds, Runs fractions, Clock clock, boolean exact) {
        this.exact = exact;
        this.seconds = seconds;
        this.fractions = fractions;
        epochSecond = clock.epochSecond();
        move = clock.move();
    }

    @Override
    public void read(int count, Vector out, int offset) {
        int firstSecond = seconds.take(count);
        int firstFraction = fractions.take(count);
        long bits = 0;
        for (int i = 0; i < count; i++) {
            long value = toMicroseconds(seconds.values[firstSecond + i], fractions.values[firstFraction + i]);
            out.values[offset + i] = value;
            bits |= value ^ value >> 63;
        }
        out.widenMagnitude(bits);
        if (move != null) {
            for (int row = offset; row < offset + count; row++) {
                out.setNumber(row, move.apply(out.values[row]), 0);
            }
        }
    }

    @Override
    public void skip(long count) {
        seconds.skip(count);
        fractions.skip(count);
    }

    @Override
    public void seek(Positions positions) {
        seconds.seek(positions);
        fractions.seek(positions);
    }

    /** Marks an impossible time rather than failing, since no surviving row may need the value. */
    private long toMicroseconds(long storedSecond, long fraction) {
        // The lowest three bits, unless 0, are one less than the number of trailing zeros that were dropped.
        int dropped = (int) fraction & 7;
        long digits = fraction >>> 3;
        long nanoseconds = dropped == 0 ? digits : digits * ValueRange.powerOfTen(dropped + 1);
        if (Math.max(digits, nanoseconds) >= NANOSECONDS_PER_SECOND
                || (exact && nanoseconds % 1_000 != 0)
                || storedSecond > MAX_SECONDS
                || storedSecond < -MAX_SECONDS) {
            return ValueRange.UNREADABLE_TIME;
        }
        long second = storedSecond + epochSecond;
        // Writers divide milliseconds towards zero, so before 1970 a time with any is stored a second late.
        long late = second < 0 && nanoseconds >= 1_000_000 ? 1 : 0;
        return (second - late) * MICROSECONDS_PER_SECOND + nanoseconds / 1_000;
    }
}
