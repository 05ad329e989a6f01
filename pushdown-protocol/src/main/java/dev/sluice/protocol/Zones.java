package dev.sluice.protocol;

import static java.util.stream.Collectors.toList;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneOffsetTransitionRule;
import java.time.zone.ZoneRules;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.TimeZone;
import java.util.zip.CRC32;

/** What an engine tells an agent about time zones, so that the agent's own zone and rules never change an answer. */
public final class Zones {
    /** ORC counts seconds from this reading of the writer's clock. */
    public static final LocalDateTime ORC_EPOCH = LocalDateTime.of(2015, 1, 1, 0, 0);

    private Zones() {}

    public static ReaderZone describe(TimeZone zone) {
        ZoneRules rules = zone.toZoneId().getRules();
        IntSummaryStatistics offsets = new IntSummaryStatistics();
        offsets.accept(rules.getOffset(Instant.EPOCH).getTotalSeconds());
        for (ZoneOffsetTransition transition : rules.getTransitions()) {
            if (transition.toEpochSecond() > 0) {
                offsets.accept(transition.getOffsetAfter().getTotalSeconds());
            }
        }
        for (ZoneOffsetTransitionRule rule : rules.getTransitionRules()) {
            offsets.accept(rule.getOffsetAfter().getTotalSeconds());
        }
        return ReaderZone.newBuilder()
                .setId(zone.getID())
                .setOffsetIn2015(rules.getOffset(ORC_EPOCH).getTotalSeconds())
                .setLeastOffset(offsets.getMin())
                .setGreatestOffset(offsets.getMax())
                .addAllRulesFingerprints(Regions.FINGERPRINTS)
                .build();
    }

    /** Of the rules that this JVM has loaded. Their version is not enough, since builds of one version differ. */
    public static int fingerprint(String id) {
        ZoneRules rules = ZoneId.of(id).getRules();
        CRC32 digest = new CRC32();
        digest.update((id + rules.getTransitionRules()).getBytes(StandardCharsets.UTF_8));
        ByteBuffer history =
                ByteBuffer.allocate(Integer.BYTES + rules.getTransitions().size() * (Long.BYTES + Integer.BYTES));
        history.putInt(rules.getOffset(Instant.MIN).getTotalSeconds());
        for (ZoneOffsetTransition transition : rules.getTransitions()) {
            history.putLong(transition.toEpochSecond());
            history.putInt(transition.getOffsetAfter().getTotalSeconds());
        }
        digest.update(history.array());
        return (int) digest.getValue();
    }

    /** Computed on first use. Only the file says in which zone it was written, so the agent gets them all. */
    private static final class Regions {
        static final List<Integer> FINGERPRINTS = ZoneId.getAvailableZoneIds().stream()
                .map(Zones::fingerprint)
                .sorted()
                .collect(toList());
    }
}
