package dev.sluice.bench.runner;

import java.io.Serializable;
import java.util.List;

/**
 * A query that was planned and not run.
 *
 * @param millis from the query's text to the plan that EXPLAIN shows
 */
public record Plan(double millis, List<ScanReport> scans) implements Serializable {}
