package dev.sluice.scan.aggregate;

import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Vector;

/** One way of numbering groups, from one flush to the next. A number need not be in use. */
interface Grouping {
    /**
     * Writes each selected row's group at the row's position. False if this batch's keys do not suit this way; the groups
     * so far are then as they were.
     */
    boolean assign(Selection rows, int[] groups);

    /** One more than the highest number that a group may have so far. */
    int size();

    /** Fills the selected positions with one key column of the groups that the array has there. */
    void readKey(int column, int[] groups, Selection positions, Vector out);

    /** The memory that the keys take. */
    long usedBytes();

    /** Whether the groups should be flushed now, whatever memory is left. */
    default boolean isFull() {
        return false;
    }

    /** Forgets the groups. */
    void clear();
}
