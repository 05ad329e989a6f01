package dev.sluice.scan.calendar;

import dev.sluice.protocol.ReaderZone;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Zones;
import dev.sluice.scan.failure.HandBackException;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The time zones on whose rules this JVM and the engine's are certain to agree. */
public final class KnownZones {
    /** Some JDKs drop the changes that a zone lists for later years. */
    static final int LAST_LISTED_YEAR = 2036;

    private static final Pattern UTC_ID = Pattern.compile("Z|(Etc/)?(UTC|UCT|GMT|Universal|Zulu)|GMT[+-]00:00");
    private static final Pattern OFFSET_ID = Pattern.compile("GMT[+-](0\\d|1[0-7]):[0-5]\\d");
    private static final Set<String> REGION_IDS = ZoneId.getAvailableZoneIds();

    private KnownZones() {}

    public static boolean isUtc(String id) {
        return UTC_ID.matcher(id).matches();
    }

    /** Hands any other zone back. That includes abbreviations such as EST, whose meaning depends on the JDK. */
    public static ZoneId zone(String id, ReaderZone reader) {
        require(
                REGION_IDS.contains(id)
                        ? reader.getRulesFingerprintsList().contains(Zones.fingerprint(id))
                        : OFFSET_ID.matcher(id).matches());
        ZoneId zone = ZoneId.of(id);
        List<ZoneOffsetTransition> listed = zone.getRules().getTransitions();
        require(listed.isEmpty() || listed.getLast().getDateTimeAfter().getYear() <= LAST_LISTED_YEAR);
        return zone;
    }

    public static void require(boolean certain) {
        if (!certain) {
            throw new HandBackException(Reason.CALENDAR_REBASE, "the engine's rules for a zone are not known");
        }
    }
}
