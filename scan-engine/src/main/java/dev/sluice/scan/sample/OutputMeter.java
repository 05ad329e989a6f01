package dev.sluice.scan.sample;

import dev.sluice.scan.vector.Selection;

/** Learns from some survivors what all of a unit's would become. It alone decodes the columns that no filter uses. */
interface OutputMeter {
    /** Takes at least one row. */
    void add(Selection survivors);

    /** Whether more rows of this stop would help. They are cheap, while a further stop costs a page of each column. */
    boolean wantsMore();

    /** Says that the next rows will not follow on from the last. */
    void endStop();

    /** Whether another stop is worth making for this meter's sake alone. */
    boolean wantsAnotherStop();

    int rows();

    /** Only after some rows. */
    OutputSize finish();
}
