package dev.sluice.scan.orc;

import dev.sluice.protocol.ReaderZone;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Zones;
import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.format.ValueRange;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import java.util.Set;
import java.util.TimeZone;
import java.util.regex.Pattern;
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
    static final Clock UTC = new Clock(UTC_EPOCH_SECOND, null, ReaderZone.getDefaultInstance());

    private static final Pattern UTC_ID = Pattern.compile("(Etc/)?(UTC|UCT|GMT|Universal|Zulu)|GMT[+-]00:00");
    private static final Pattern OFFSET_ID = Pattern.compile("GMT[+-](0\\d|1[0-7]):[0-5]\\d");
    private static final Set<String> REGION_IDS = ZoneId.getAvailableZoneIds();
    /** Some JDKs drop the changes that a zone lists for later years. */
    private static final int LAST_LISTED_YEAR = 2036;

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
        boolean writtenInUtc = isUtc(writerId);
        if (writerId.isEmpty() || writerId.equals(reader.getId()) || (writtenInUtc && isUtc(reader.getId()))) {
            return new Clock(UTC_EPOCH_SECOND - reader.getOffsetIn2015(), null, writerId.isEmpty() ? null : reader);
        }
        require(reader.getRulesFingerprint() == Zones.fingerprint());
        ZoneId writer = zone(writerId);
        return new Clock(
                Zones.ORC_EPOCH.atZone(writer).toEpochSecond(),
                new Move(TimeZone.getTimeZone(writerId), TimeZone.getTimeZone(zone(reader.getId()))),
                // The writer's own rules made its bounds, and they may not be these.
                writtenInUtc ? reader : null);
    }

    /** For values that are to stay readings of the writer's clock. */
    static Clock ofReadings(String writerId) {
        require(isUtc(writerId));
        return UTC;
    }

    private static boolean isUtc(String id) {
        return UTC_ID.matcher(id).matches();
    }

    /** Abbreviations such as EST are left out, because their meaning depends on the JDK. */
    private static ZoneId zone(String id) {
        require(REGION_IDS.contains(id) || OFFSET_ID.matcher(id).matches());
        ZoneId zone = ZoneId.of(id);
        List<ZoneOffsetTransition> listed = zone.getRules().getTransitions();
        require(listed.isEmpty()
                || listed.get(listed.size() - 1).getDateTimeAfter().getYear() <= LAST_LISTED_YEAR);
        return zone;
    }

    private static void require(boolean certain) {
        if (!certain) {
            throw new HandBackException(Reason.CALENDAR_REBASE, "the engine's rules for a zone are not known");
        }
    }
}
