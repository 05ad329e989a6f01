package dev.sluice.bench.runner;

import java.io.Serializable;
import java.util.Map;
import java.util.Set;

/**
 * What Sluice did in one run of a query, by the engine's own metrics.
 *
 * @param unitsHandedBack by reason
 * @param notPushed the reasons why scans, or parts of them, stayed with the engine
 */
public record Pushdown(long unitsServed, Map<String, Long> unitsHandedBack, Set<String> notPushed, long bytesReceived)
        implements Serializable {}
