package dev.sluice.bench.runner;

import dev.sluice.testing.cases.QueryResult;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one run of a query gave.
 *
 * @param error why the query failed, in which case the result is empty
 */
public record Answer(
        String sql, QueryResult result, @Nullable String error, List<ScanReport> scans) implements Serializable {}
