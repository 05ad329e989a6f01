package dev.sluice.scan.calendar;

import dev.sluice.protocol.ReadOptions;
import dev.sluice.protocol.ReaderZone;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Shifts;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.TypeKind;
import dev.sluice.protocol.Types;
import dev.sluice.scan.format.ColumnReader;
import dev.sluice.scan.format.ValueRange;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * Which of a column's stored numbers are served, and as what. A range that is null has every number.
 *
 * @param served the values, after any rebasing, that are not handed back
 * @param asStored the values that are stored as themselves and as nothing else. Bounds and bloom filters say nothing
 *     about others.
 */
public record Reading(
        @Nullable Renumbering rebase,
        @Nullable ValueRange served,
        @Nullable ValueRange asStored) {

    /** The zone is the id of the one in which a timestamp of the hybrid calendar is renumbered. */
    public static Reading of(Type type, Calendar calendar, String zone, ReadOptions options) {
        if (type.getKind() == TypeKind.TIMESTAMP && options.hasPlainReading()) {
            return new Reading(
                    Renumbering.WHOLE_MILLISECONDS,
                    new ValueRange(0, Long.MAX_VALUE - 1, Reason.CALENDAR_REBASE),
                    new ValueRange(0, -1, Reason.CALENDAR_REBASE));
        }
        if (type.getKind() == TypeKind.DATE && options.hasPlainReading()) {
            return unchanged(new ValueRange(Integer.MIN_VALUE, Integer.MAX_VALUE, Reason.SCHEMA_MISMATCH));
        }
        if (calendar == Calendar.HYBRID && type.getKind() == TypeKind.DATE) {
            return rebased(Rebase.HYBRID_DATES, Integer.MAX_VALUE);
        }
        Shifts shifts = options.getHybridTimestampsMap().get(zone);
        if (calendar == Calendar.HYBRID && type.getKind() == TypeKind.TIMESTAMP && shifts != null) {
            return rebased(Rebase.ofTimestamps(shifts), Long.MAX_VALUE);
        }
        return unchanged(ValueRange.ofStored(type, calendar == Calendar.PROLEPTIC));
    }

    /** For instants that are to become readings of a clock. Outside UTC, only the years that all JDKs agree on are served. */
    public static Reading onClockOf(String zone, ReaderZone reader) {
        if (KnownZones.isUtc(zone)) {
            return unchanged(ValueRange.ofStored(Types.LOCAL_TIMESTAMP, false));
        }
        Instant end = LocalDate.of(KnownZones.LAST_LISTED_YEAR + 1, 1, 1)
                .atStartOfDay()
                .toInstant(ZoneOffset.UTC);
        Rebase rebase = Rebase.toClockReadings(KnownZones.zone(zone, reader).getRules(), end);
        return new Reading(
                rebase,
                new ValueRange(ValueRange.UNREADABLE_TIME + 1, rebase.firstUnchanged() - 1, Reason.CALENDAR_REBASE),
                new ValueRange(0, -1, Reason.CALENDAR_REBASE));
    }

    public static Reading unchanged(@Nullable ValueRange range) {
        return new Reading(null, range, range);
    }

    public static Reading rebased(Rebase rebase, long max) {
        return new Reading(
                rebase,
                new ValueRange(ValueRange.UNREADABLE_TIME + 1, max, Reason.CALENDAR_REBASE),
                new ValueRange(rebase.firstUnambiguous(), max, Reason.CALENDAR_REBASE));
    }

    public boolean isAsStored(long value) {
        return asStored == null || asStored.contains(value);
    }

    public ColumnReader over(ColumnReader stored) {
        return rebase == null ? stored : new RebasingReader(stored, rebase);
    }
}
