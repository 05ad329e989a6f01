package dev.sluice.scan.aggregate;

import dev.sluice.scan.output.OutputColumn;
import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Vector;

/** One measure's state for every group. */
interface Accumulator {
    /** The vector is flat, and not null at any selected row. There may be no such row. */
    void add(Vector values, Selection selection, int[] groups, int groupCount);

    /** Only for a group that has had a value. */
    void write(int group, OutputColumn out);

    void clear(int groupCount);

    default long usedBytes(int groupCount) {
        return (long) groupCount * Long.BYTES;
    }
}
