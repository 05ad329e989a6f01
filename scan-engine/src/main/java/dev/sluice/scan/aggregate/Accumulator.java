package dev.sluice.scan.aggregate;

import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Vector;

/** One measure's state for every group. */
interface Accumulator {
    /** The vector is flat, and not null at any selected row. There may be no such row. */
    void add(Vector values, Selection selection, int[] groups, int groupCount);

    /** As {@link #add}, for the same rows sorted by group as well. */
    default void add(Vector values, Selection selection, int[] groups, RowsByGroup sorted) {
        add(values, selection, groups, sorted.groupCount);
    }

    /**
     * Fills the positions, which start at 0 and have no gaps, with the results of the groups that the array has there.
     * That of a group without values means nothing.
     */
    void read(int[] groups, Selection positions, Vector out);

    void clear(int groupCount);

    default long usedBytes(int groupCount) {
        return (long) groupCount * Long.BYTES;
    }
}
