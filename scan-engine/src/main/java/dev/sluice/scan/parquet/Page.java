package dev.sluice.scan.parquet;

import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Vector;
import org.jspecify.annotations.Nullable;

/** An open data page. It maps rows to values, which differ where there are nulls, and decodes only what is selected. */
final class Page {
    /** Decoding a whole stretch beats picking from it once one row in this many is selected. */
    private static final int DENSE_ONE_IN = 4;

    private final long firstRow;
    private final int rowCount;
    /** Null if the page has no nulls. */
    private final @Nullable Presence presence;

    private final ValueDecoder values;

    /** Arrays of one batch's length that the pages of a chunk share. */
    static final class Scratch {

        private final int[] indexes;
        private final int[] targets;

        Scratch(MemoryAccount memory) {

            indexes = memory.ints(Selection.BATCH_ROWS);
            targets = memory.ints(Selection.BATCH_ROWS);
        }
    }

    Page(long firstRow, int rowCount, @Nullable Presence presence, ValueDecoder values) {
        this.firstRow = firstRow;
        this.rowCount = rowCount;
        this.presence = presence;
        this.values = values;
    }

    long endRow() {
        return firstRow + rowCount;
    }

    ValueDecoder values() {
        return values;
    }

    /** Reads the selection's entries {@code from} up to {@code to}, whose rows all lie in this page. */
    void read(Selection selection, int from, int to, Vector out, Scratch scratch) {
        int[] rows = selection.rows();
        int shift = (int) (selection.firstRow() - firstRow);
        int stretch = rows[to - 1] - rows[from] + 1;
        if (presence != null) {
            out.allowNulls();
            int count = presence.locate(rows, from, to, shift, out.nulls, scratch.indexes, scratch.targets);
            if (count > 0) {
                values.pick(scratch.indexes, scratch.targets, count, out);
            }
        } else if ((to - from) * DENSE_ONE_IN >= stretch) {
            values.read(rows[from] + shift, stretch, out, rows[from]);
        } else {
            int[] indexes = scratch.indexes;
            System.arraycopy(rows, from, scratch.targets, 0, to - from);
            for (int i = from; i < to; i++) {
                indexes[i - from] = rows[i] + shift;
            }
            values.pick(indexes, scratch.targets, to - from, out);
        }
    }
}
