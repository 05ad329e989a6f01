package dev.sluice.bench.report;

/** What a command measured: a record, whose components become fields of the JSON. */
public interface Findings {
    /** Whether every result was stock's and no task failed. */
    boolean passed();
}
