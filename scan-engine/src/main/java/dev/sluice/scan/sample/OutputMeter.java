package dev.sluice.scan.sample;

import dev.sluice.scan.vector.Selection;

/** Learns from some survivors what all of a unit's would become. It alone decodes the columns that no filter uses. */
interface OutputMeter {
    /** Takes at least one row, and may shrink the selection. */
    void add(Selection survivors);

    int rows();

    /** More rows are cheap within a stop, and cost a page of every column at the next. */
    boolean hasEnough(boolean stopEnded);

    int batchesPerStop();

    /** Only after some rows. */
    OutputSize finish();
}
