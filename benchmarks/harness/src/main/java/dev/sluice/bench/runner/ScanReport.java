package dev.sluice.bench.runner;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * One scan of a plan, as Sluice describes it.
 *
 * @param identity the scan's table, columns, filter and partial aggregate; the same in every plan of the query
 * @param pushed false if the scan was left to the engine at plan time
 */
public record ScanReport(
        String table,
        String identity,
        boolean pushed,
        @Nullable Estimate estimate,
        Pushdown pushdown) implements Serializable {

    /** Output bytes over input bytes as expected at plan time, and where the figure came from. */
    public record Estimate(double selectivity, String source) implements Serializable {}
}
