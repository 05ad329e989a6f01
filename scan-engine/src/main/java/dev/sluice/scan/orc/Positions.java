package dev.sluice.scan.orc;

import dev.sluice.scan.failure.HandBackException;
import org.apache.orc.OrcProto.RowIndexEntry;

/** Where a row group starts in a column's streams. Each layer of each decoder takes its own numbers in turn. */
final class Positions {
    private final RowIndexEntry entry;
    private int taken;

    Positions(RowIndexEntry entry) {
        this.entry = entry;
    }

    long next(long max) {
        long position = taken < entry.getPositionsCount() ? entry.getPositions(taken++) : -1;
        check(position >= 0 && position <= max);
        return position;
    }

    /** Numbers that are left over mean that the others were taken for the wrong streams. */
    void finish() {
        check(taken == entry.getPositionsCount());
    }

    private static void check(boolean condition) {
        if (!condition) {
            throw HandBackException.corrupt("a row index does not match its streams");
        }
    }
}
