package dev.sluice.scan.output;

import dev.sluice.scan.vector.Selection;

/** Turns the surviving rows of a unit into output rows. */
public interface Operator {
    /** Takes at least one row. Called only after {@link #drain} has returned false. */
    void add(Selection rows);

    /** Says that the unit has no more rows. */
    default void finish() {}

    /** Writes at most one batch of the rows that were held back and are now due. False if there were none. */
    default boolean drain() {
        return false;
    }
}
