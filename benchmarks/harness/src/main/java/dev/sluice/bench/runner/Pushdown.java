package dev.sluice.bench.runner;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What Sluice did in one scan or several, by the engine's own metrics.
 *
 * @param unitsHandedBack by reason
 * @param notPushed the reasons why scans, or parts of them, stayed with the engine
 * @param bytesReplaced what the engine would have read for the served units
 */
public record Pushdown(
        long unitsServed,
        Map<String, Long> unitsHandedBack,
        Set<String> notPushed,
        long bytesReceived,
        long bytesReplaced)
        implements Serializable {

    /** The total, with the reasons in alphabetical order. */
    public static Pushdown of(List<ScanReport> scans) {
        List<Pushdown> parts = scans.stream().map(ScanReport::pushdown).toList();
        Map<String, Long> handedBack = new TreeMap<>();
        Set<String> notPushed = new TreeSet<>();
        for (Pushdown part : parts) {
            part.unitsHandedBack.forEach((reason, units) -> handedBack.merge(reason, units, Long::sum));
            notPushed.addAll(part.notPushed);
        }
        return new Pushdown(
                parts.stream().mapToLong(Pushdown::unitsServed).sum(),
                handedBack,
                notPushed,
                parts.stream().mapToLong(Pushdown::bytesReceived).sum(),
                parts.stream().mapToLong(Pushdown::bytesReplaced).sum());
    }
}
