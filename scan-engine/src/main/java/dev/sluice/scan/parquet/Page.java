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
    /** A level for each row, which is {@link #valueLevel} if the row has a value. Null if the page has no nulls. */
    private final @Nullable HybridDecoder definitions;

    private final int valueLevel;
    private final ValueDecoder values;
    private int rowsCounted;
    private int valuesCounted;

    /** Arrays of one batch's length that the pages of a chunk share. */
    static final class Scratch {
        private final int[] levels;
        private final int[] indexes;
        private final int[] targets;

        Scratch(MemoryAccount memory) {
            levels = memory.ints(Selection.BATCH_ROWS);
            indexes = memory.ints(Selection.BATCH_ROWS);
            targets = memory.ints(Selection.BATCH_ROWS);
        }
    }

    Page(long firstRow, int rowCount, @Nullable HybridDecoder definitions, int valueLevel, ValueDecoder values) {
        this.valueLevel = valueLevel;
        this.firstRow = firstRow;
        this.rowCount = rowCount;
        this.definitions = definitions;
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
        if (definitions != null) {
            int count = locateValues(definitions, rows, from, to, shift, out, scratch);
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

    /** Marks the null rows, lists the others with their values' indexes, and returns how many those are. */
    private int locateValues(
            HybridDecoder levels, int[] rows, int from, int to, int shift, Vector out, Scratch scratch) {
        int first = rows[from];
        while (rowsCounted < first + shift) {
            countValues(levels, Math.min(first + shift - rowsCounted, Selection.BATCH_ROWS), scratch.levels);
        }
        int[] marks = scratch.levels;
        countValues(levels, rows[to - 1] - first + 1, marks);
        out.allowNulls();
        int count = 0;
        for (int i = from; i < to; i++) {
            int row = rows[i];
            int mark = marks[row - first];
            out.nulls[row] = (mark & 1) == 0;
            scratch.indexes[count] = mark >>> 1;
            scratch.targets[count] = row;
            count += mark & 1;
        }
        return count;
    }

    /** Gives each of the next rows a mark: the number of values before it, shifted left over a bit for having one. */
    private void countValues(HybridDecoder levels, int count, int[] marks) {
        levels.read(rowsCounted, count, marks, 0);
        int before = valuesCounted;
        for (int i = 0; i < count; i++) {
            int present = ((marks[i] ^ valueLevel) - 1) >>> 31;
            marks[i] = before << 1 | present;
            before += present;
        }
        valuesCounted = before;
        rowsCounted += count;
    }
}
