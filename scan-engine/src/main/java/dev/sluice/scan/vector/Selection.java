package dev.sluice.scan.vector;

import org.jspecify.annotations.Nullable;

/**
 * The positions, in ascending order, of the rows of one batch that are still of interest.
 *
 * <p>A selection only ever shrinks, and a subset remembers what it was taken from. Whatever was computed for a
 * selection therefore stays valid for it and for its subsets, which is all that evaluators need to cache results.
 */
public final class Selection {
    /** Rows per batch. A handful of vectors of this size stay in the first two cache levels. */
    public static final int BATCH_ROWS = 2048;

    private static final int[] EVERY_ROW = new int[BATCH_ROWS];

    static {
        for (int row = 0; row < BATCH_ROWS; row++) {
            EVERY_ROW[row] = row;
        }
    }

    private final @Nullable Selection parent;
    private final long firstRow;
    private final int[] rows;
    private int count;

    private Selection(@Nullable Selection parent, long firstRow, int[] rows, int count) {
        this.parent = parent;
        this.firstRow = firstRow;
        this.rows = rows;
        this.count = count;
    }

    /** Starts a batch with all its rows. This ends the life of any selection that used the same storage. */
    public static Selection batch(long firstRow, int size, int[] storage) {
        System.arraycopy(EVERY_ROW, 0, storage, 0, size);
        return new Selection(null, firstRow, storage, size);
    }

    /** Starts a batch with the first rows of the array, which must ascend. */
    public static Selection of(long firstRow, int[] rows, int count) {
        return new Selection(null, firstRow, rows, count);
    }

    /** The first {@code subsetCount} entries of the array must be some of this selection's rows. */
    public Selection subset(int[] subsetRows, int subsetCount) {
        return subsetCount == count ? this : new Selection(this, firstRow, subsetRows, subsetCount);
    }

    /** The rows at which a flat vector is not null. */
    public Selection withoutNulls(Vector vector, int[] storage) {
        if (!vector.hasNulls) {
            return this;
        }
        boolean[] nulls = vector.nulls;
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            storage[kept] = row;
            kept += nulls[row] ? 0 : 1;
        }
        return subset(storage, kept);
    }

    /** The number, within its unit, of the row at position 0. */
    public long firstRow() {
        return firstRow;
    }

    /** A filter compacts this array in place, then calls {@link #shrink}. */
    public int[] rows() {
        return rows;
    }

    public int count() {
        return count;
    }

    public void shrink(int newCount) {
        count = newCount;
    }

    /** Keeps the rows whose verdict is 1 rather than 0. */
    public void retain(long[] verdicts) {
        if (count < end()) {
            retain(verdicts, EVERY_ROW);
            return;
        }
        int kept = 0;
        for (int first = 0; first < count; first += Long.SIZE) {
            kept = keep(gather(verdicts, first, Math.min(Long.SIZE, count - first)), first, kept);
        }
        count = kept;
    }

    /**
     * Keeps the rows whose id has a verdict of 1 rather than 0. Verdicts are gathered into a word before any row moves,
     * so that no load has to wait for a store whose address depends on the verdict before it.
     */
    public void retain(long[] verdicts, int[] ids) {
        boolean complete = count == end();
        int kept = 0;
        for (int first = 0; first < count; first += Long.SIZE) {
            int length = Math.min(Long.SIZE, count - first);
            long mask = complete ? gather(verdicts, ids, first, length) : gather(verdicts, ids, rows, first, length);
            kept = keep(mask, first, kept);
        }
        count = kept;
    }

    /** Keeps the n-th selected row if bit n is set. No bit beyond the count may be. */
    public void retainMarked(long[] marks) {
        int kept = 0;
        for (int first = 0; first < count; first += Long.SIZE) {
            kept = keep(marks[first >>> 6], first, kept);
        }
        count = kept;
    }

    /** Moves the entries that the mask marks, from the first on, behind those that were kept so far. */
    private int keep(long mask, int first, int keptSoFar) {
        if (mask == -1 && first == keptSoFar) {
            return keptSoFar + Long.SIZE;
        }
        int kept = keptSoFar;
        for (long left = mask; left != 0; left &= left - 1) {
            rows[kept++] = rows[first + Long.numberOfTrailingZeros(left)];
        }
        return kept;
    }

    private static long gather(long[] verdicts, int first, int length) {
        long mask = 0;
        for (int row = first + length - 1; row >= first; row--) {
            mask = 2 * mask + verdicts[row];
        }
        return mask;
    }

    private static long gather(long[] verdicts, int[] ids, int first, int length) {
        long mask = 0;
        for (int row = first + length - 1; row >= first; row--) {
            mask = 2 * mask + verdicts[ids[row]];
        }
        return mask;
    }

    private static long gather(long[] verdicts, int[] ids, int[] rows, int first, int length) {
        long mask = 0;
        for (int i = first + length - 1; i >= first; i--) {
            mask = 2 * mask + verdicts[ids[rows[i]]];
        }
        return mask;
    }

    /** One past the last selected position. */
    public int end() {
        return count == 0 ? 0 : rows[count - 1] + 1;
    }

    /** Whether a straight loop over every position up to {@link #end} beats visiting the selected ones. */
    public boolean isDense() {
        return 2 * count > end();
    }

    /** The batch's surviving rows, of which this is a subset. */
    public Selection root() {
        return parent == null ? this : parent.root();
    }

    public boolean isWithin(@Nullable Selection other) {
        return this == other || (parent != null && parent.isWithin(other));
    }
}
