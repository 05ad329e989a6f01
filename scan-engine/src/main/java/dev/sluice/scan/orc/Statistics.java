package dev.sluice.scan.orc;

import dev.sluice.protocol.ReaderZone;
import dev.sluice.protocol.Value;
import dev.sluice.protocol.Values;
import dev.sluice.scan.calendar.Reading;
import dev.sluice.scan.format.ColumnStatistics;
import dev.sluice.scan.format.ColumnStatistics.Bounds;
import dev.sluice.scan.format.ColumnStatistics.Exact;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.apache.orc.OrcProto;
import org.jspecify.annotations.Nullable;

/** Reduces what a stripe or row group states about a column to what can be believed. */
final class Statistics {
    private static final Pattern PLAIN_DECIMAL = Pattern.compile("-?\\d{1,40}(\\.\\d{1,40})?");
    private static final long MAX_MILLISECONDS = Long.MAX_VALUE / 2_000;

    private final Storage storage;
    private final int scale;
    private final boolean believesBounds;
    private final Reading reading;
    private final Clock clock;

    Statistics(Storage storage, int scale, Writer writer, Reading reading, Clock clock) {
        this.storage = storage;
        this.scale = scale;
        this.reading = reading;
        this.clock = clock;
        believesBounds = writer.boundsValues(storage);
    }

    /** The flag for nulls ignores the structs above a column, so it is the count that shows that there are none. */
    ColumnStatistics of(OrcProto.ColumnStatistics stated, long rowCount) {
        long count = stated.getNumberOfValues();
        // A writer that kept no statistics for a column states no values and no nulls.
        if (!stated.hasNumberOfValues() || count < 0 || count > rowCount || (count == 0 && !stated.getHasNull())) {
            return ColumnStatistics.UNKNOWN;
        }
        Bounds bounds = believesBounds && count > 0 ? bounds(stated) : null;
        boolean mayHaveNulls = count < rowCount || stated.getHasNull() || !stated.hasHasNull();
        boolean confirmed = stated.hasHasNull() && stated.getHasNull() == (count < rowCount);
        boolean boundsOccur = storage == Storage.BYTE || storage == Storage.INTEGER || storage == Storage.DATE;
        return new ColumnStatistics(mayHaveNulls, count > 0, bounds, confirmed ? new Exact(count, boundsOccur) : null);
    }

    /** Whether the engine reads this stored number as itself. */
    boolean isTrusted(long value) {
        return reading.isAsStored(value);
    }

    private @Nullable Bounds bounds(OrcProto.ColumnStatistics stated) {
        return switch (storage) {
            case BOOLEAN -> booleans(stated.getBucketStatistics(), stated.getNumberOfValues());
            case BYTE, INTEGER -> {
                OrcProto.IntegerStatistics integers = stated.getIntStatistics();
                yield integers.hasMinimum() && integers.hasMaximum()
                        ? numbers(integers.getMinimum(), integers.getMaximum())
                        : null;
            }
            case DATE -> {
                OrcProto.DateStatistics dates = stated.getDateStatistics();
                yield dates.hasMinimum() && dates.hasMaximum() ? numbers(dates.getMinimum(), dates.getMaximum()) : null;
            }
            case DECIMAL -> decimals(stated.getDecimalStatistics());
            case STRING -> text(stated.getStringStatistics());
            case CLOCK_TIME, INSTANT -> timestamps(stated.getTimestampStatistics());
            default -> null;
        };
    }

    private @Nullable Bounds booleans(OrcProto.BucketStatistics stated, long count) {
        return stated.getCountCount() == 1
                ? numbers(stated.getCount(0) == count ? 1 : 0, stated.getCount(0) == 0 ? 0 : 1)
                : null;
    }

    private @Nullable Bounds decimals(OrcProto.DecimalStatistics stated) {
        Long min = unscaled(stated.getMinimum());
        Long max = unscaled(stated.getMaximum());
        return min == null || max == null ? null : numbers(min, max);
    }

    private @Nullable Long unscaled(String text) {
        try {
            return PLAIN_DECIMAL.matcher(text).matches()
                    ? new BigDecimal(text).movePointRight(scale).longValueExact()
                    : null;
        } catch (ArithmeticException e) {
            return null;
        }
    }

    /**
     * They are clock readings cut to milliseconds, and before 1970 they may be a second off. Widening them by every
     * offset that the zone has had takes none of its rules.
     */
    private @Nullable Bounds timestamps(OrcProto.TimestampStatistics stated) {
        ReaderZone zone = clock.boundsZone();
        long min = stated.getMinimumUtc();
        long max = stated.getMaximumUtc();
        if (zone == null || min <= 0 || min > max || max >= MAX_MILLISECONDS) {
            return null;
        }
        long earliest = min - zone.getGreatestOffset() * 1_000L;
        long latest = max - zone.getLeastOffset() * 1_000L;
        // The last microsecond has nanoseconds after it.
        return earliest > 0 ? numbers(earliest * 1_000, (latest + 1) * 1_000) : null;
    }

    /** Bounds pass through Java strings, where bytes that are not UTF-8 turn into U+FFFD and change their order. */
    private static @Nullable Bounds text(OrcProto.StringStatistics stated) {
        if (!stated.hasMinimum()
                || !stated.hasMaximum()
                || (stated.getMinimum() + stated.getMaximum()).indexOf(0xFFFD) >= 0) {
            return null;
        }
        return ordered(
                Values.ofText(stated.getMinimumBytes().toByteArray()),
                Values.ofText(stated.getMaximumBytes().toByteArray()));
    }

    private @Nullable Bounds numbers(long min, long max) {
        return isTrusted(min) && isTrusted(max) ? ordered(Values.ofInteger(min), Values.ofInteger(max)) : null;
    }

    private static @Nullable Bounds ordered(Value min, Value max) {
        return Bounds.compare(min, max) <= 0 ? new Bounds(min, max) : null;
    }
}
