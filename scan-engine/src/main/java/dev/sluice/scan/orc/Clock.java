package dev.sluice.scan.orc;

import static dev.sluice.scan.failure.RefusalException.checkRequest;

import dev.sluice.protocol.ReaderZone;
import dev.sluice.protocol.Zones;
import dev.sluice.scan.calendar.KnownZones;
import dev.sluice.scan.format.ValueRange;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * How a stripe's timestamps become instants. Apache ORC gives the instant at which the reader's clock shows what the
 * writer's showed. Within one zone that is the instant that was written, and takes no rules to find.
 *
 * @param epochSecond the instant from which the stripe counts
 * @param move null if the writer's zone is the reader's
 * @param boundsZone null if bounds, which are readings of the writer's clock, cannot be converted
 */
record Clock(
        long epochSecond, @Nullable Move move, @Nullable ReaderZone boundsZone) {
    private static final long UTC_EPOCH_SECOND = Zones.ORC_EPOCH.toEpochSecond(ZoneOffset.UTC);
    private static final long DAY_SECONDS = 86_400;
    static final Clock UTC = new Clock(UTC_EPOCH_SECOND, null, ReaderZone.getDefaultInstance());

    /** From one zone to another, by the rules of this JVM. */
    record Move(TimeZone writer, TimeZone reader) {
        /** JDKs differ on offsets before 1900. */
        long apply(long microsecond) {
            if (microsecond < ValueRange.FIRST_MODERN_MICROSECOND) {
                return ValueRange.UNREADABLE_TIME;
            }
            long written = Math.floorDiv(microsecond, 1_000);
            long shown = written + writer.getOffset(written);
            // The reader's offset is looked up twice, since the first guess may lie across one of its changes.
            long read = shown - reader.getOffset(shown - reader.getOffset(written));
            return microsecond + (read - written) * 1_000;
        }
    }

    /** A stripe that names no zone is taken to be written in the reader's. */
    static Clock of(String writerId, ReaderZone reader) {
        boolean writtenInUtc = KnownZones.isUtc(writerId);
        if (writerId.isEmpty()
                || writerId.equals(reader.getId())
                || (writtenInUtc && KnownZones.isUtc(reader.getId()))) {
            return new Clock(UTC_EPOCH_SECOND - reader.getOffsetIn2015(), null, writerId.isEmpty() ? null : reader);
        }

        ZoneId writer = KnownZones.zone(writerId, reader);
        return new Clock(
                Zones.ORC_EPOCH.atZone(writer).toEpochSecond(),
                new Move(TimeZone.getTimeZone(writerId), TimeZone.getTimeZone(KnownZones.zone(reader.getId(), reader))),
                // The writer's own rules made its bounds, and they may not be these.
                writtenInUtc ? reader : null);
    }

    static Clock countingFrom(long epochSecond) {
        checkRequest(
                epochSecond > UTC_EPOCH_SECOND - DAY_SECONDS && epochSecond < UTC_EPOCH_SECOND + DAY_SECONDS,
                "no zone has that start of 2015");
        return new Clock(epochSecond, null, null);
    }

    /** For values that are to stay readings of the writer's clock. */
    static Clock ofReadings(String writerId) {
        KnownZones.require(KnownZones.isUtc(writerId));
        return UTC;
    }
}
