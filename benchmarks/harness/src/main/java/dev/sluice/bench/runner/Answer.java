package dev.sluice.bench.runner;

import dev.sluice.testing.cases.QueryResult;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What one run of a query gave.
 *
 * @param error why the query failed, in which case the result is empty
 * @param hdfsBytes what the engine itself read from HDFS
 */
public record Answer(QueryResult result, @Nullable String error, long hdfsBytes, Pushdown pushdown, int failedTasks)
        implements Serializable {}
