package dev.sluice.scan.orc;

import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.vector.Selection;
import java.util.List;

/**
 * Which rows have a value. The structs above a column and the column itself may each have a stream of bits, and each
 * such stream has a bit only for the rows that all streams above it mark as present.
 */
final class Presence {
    /** The present stream of one column. */
    record Level(int column, Bits bits) {}

    /** After {@link #read}, unless every row has a value: 1 for each row that does, else 0. */
    final byte[] flags;

    private final List<Level> levels;
    private final byte[] inner;

    /** Outermost first. */
    Presence(List<Level> levels, MemoryAccount memory) {
        this.levels = levels;
        flags = memory.buffer(MemoryAccount.NO_BYTES, Selection.BATCH_ROWS, 0);
        inner = memory.buffer(MemoryAccount.NO_BYTES, Selection.BATCH_ROWS, 0);
    }

    List<Level> levels() {
        return levels;
    }

    /** Returns how many of the rows, which are at most a batch, have a value. */
    int read(int rows) {
        int present = rows;
        for (Level level : levels) {
            if (present == rows) {
                present = level.bits().read(rows, flags);
            } else {
                present = level.bits().read(present, inner);
                int next = 0;
                for (int row = 0; row < rows; row++) {
                    int outer = flags[row];
                    flags[row] = (byte) (outer & inner[next]);
                    next += outer;
                }
            }
        }
        return present;
    }

    /** Returns how many of the skipped rows have a value. */
    long skip(long rows) {
        long present = rows;
        for (Level level : levels) {
            present = level.bits().skip(present);
        }
        return present;
    }
}
