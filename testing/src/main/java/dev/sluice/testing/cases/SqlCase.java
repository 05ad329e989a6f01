package dev.sluice.testing.cases;

import java.util.Set;

/**
 * A query on the shared tables. It must give the stock engine's answer, in the way stated here.
 *
 * @param name the file's name without its ending, a slash, and the name in the file
 * @param reason the label of a {@code Reason}; empty when the case is served
 */
public record SqlCase(String name, String sql, Outcome outcome, String reason, Set<Flag> flags) {
    public enum Outcome {
        /** Agents serve at least one unit and hand none back. */
        SERVED,
        /** At least one unit is handed back for the reason, and none for another. */
        HANDED_BACK,
        /** The plan keeps the engine's own scan, and says that the reason is why. */
        NOT_PUSHED
    }

    /** Written in a case's header in lower case, with spaces. */
    public enum Flag {
        /** The partial aggregate is part of the pushed fragment. */
        AGGREGATE_PUSHED,
        /** The order of the rows is part of the answer. */
        ORDERED,
        /** The stock engine raises an error (Spark: in ANSI mode), and the same one must be raised with Sluice. */
        STOCK_FAILS
    }

    public boolean has(Flag flag) {
        return flags.contains(flag);
    }

    @Override
    public String toString() {
        return name;
    }
}
