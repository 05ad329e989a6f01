package dev.sluice.scan.orc;

import dev.sluice.scan.format.ColumnReader;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.vector.Dictionary;
import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Vector;

/** Reads one column of a stripe. It maps rows to values, which differ where there are nulls. */
final class StripeReader implements ColumnReader {
    /** Decoding a whole stretch beats picking from it once one row in this many is selected. */
    private static final int DENSE_ONE_IN = 8;

    private final Stripe stripe;
    private final int column;
    private final Presence presence;
    private final ValueDecoder values;
    private final boolean maySeek;
    private final MemoryAccount memory;
    private long nextRow;

    StripeReader(
            Stripe stripe, int column, Presence presence, ValueDecoder values, boolean maySeek, MemoryAccount memory) {
        this.stripe = stripe;
        this.column = column;
        this.presence = presence;
        this.values = values;
        this.maySeek = maySeek;
        this.memory = memory;
    }

    @Override
    public void read(Selection selection, Vector out) {
        Dictionary dictionary = values.dictionary();
        out.clear();
        if (dictionary != null) {
            out.ids = memory.grow(out.ids, Selection.BATCH_ROWS);
        }
        int first = selection.rows()[0];
        int stretch = selection.end() - first;
        moveTo(selection.firstRow() + first);
        nextRow += stretch;
        int present = presence.read(stretch);
        if (selection.count() * DENSE_ONE_IN >= stretch) {
            out.borrows = true;
            values.read(present, out, first);
            if (present < stretch) {
                spread(first, stretch, present, out);
            }
        } else {
            pick(selection, present < stretch, out);
        }
        if (present < stretch) {
            markNulls(selection, out);
        }
        if (dictionary != null) {
            out.encode(dictionary, out.ids, out.hasNulls);
        }
    }

    /** A shorter gap than half a row group is not worth reading the row index for. */
    private void moveTo(long row) {
        long stride = stripe.rowsPerGroup();
        if (maySeek && stride > 0 && row - row % stride - nextRow > stride / 2 && isIndexed()) {
            seek((int) (row / stride));
            nextRow = row - row % stride;
        }
        values.skip(presence.skip(row - nextRow));
        nextRow = row;
    }

    private boolean isIndexed() {
        return !stripe.rowGroups(column).isEmpty()
                && presence.levels().stream()
                        .noneMatch(level -> stripe.rowGroups(level.column()).isEmpty());
    }

    private void seek(int group) {
        Positions own = new Positions(stripe.rowGroups(column).get(group));
        for (Presence.Level level : presence.levels()) {
            if (level.column() == column) {
                level.bits().seek(own);
            } else {
                Positions struct =
                        new Positions(stripe.rowGroups(level.column()).get(group));
                level.bits().seek(struct);
                struct.finish();
            }
        }
        values.seek(own);
        own.finish();
    }

    private void pick(Selection selection, boolean hasNulls, Vector out) {
        int[] rows = selection.rows();
        byte[] flags = presence.flags;
        int first = rows[0];
        int next = first;
        for (int i = 0; i < selection.count(); i++) {
            int row = rows[i];
            int passed = row - next;
            if (hasNulls) {
                passed = 0;
                for (int between = next; between < row; between++) {
                    passed += flags[between - first];
                }
            }
            values.skip(passed);
            if (!hasNulls || flags[row - first] != 0) {
                values.read(1, out, row);
            }
            next = row + 1;
        }
    }

    /** Moves values that lie side by side out to their rows, last first, so that none is overwritten too early. */
    private void spread(int first, int stretch, int present, Vector out) {
        if (values.dictionary() == null) {
            spread(first, stretch, present, out.values);
            if (out.wide) {
                spread(first, stretch, present, out.wraps);
            }
            return;
        }
        byte[] flags = presence.flags;
        int[] ids = out.ids;
        int source = first + present;
        for (int i = stretch - 1; i >= 0; i--) {
            source -= flags[i];
            ids[first + i] = ids[source];
        }
    }

    private void spread(int first, int stretch, int present, long[] numbers) {
        byte[] flags = presence.flags;
        int source = first + present;
        for (int i = stretch - 1; i >= 0; i--) {
            source -= flags[i];
            numbers[first + i] = numbers[source] & -flags[i];
        }
    }

    private void markNulls(Selection selection, Vector out) {
        Dictionary dictionary = values.dictionary();
        int[] rows = selection.rows();
        byte[] flags = presence.flags;
        int first = rows[0];
        out.allowNulls();
        if (dictionary == null) {
            for (int i = 0; i < selection.count(); i++) {
                out.nulls[rows[i]] = flags[rows[i] - first] == 0;
            }
        } else {
            int nullId = dictionary.nullId();
            for (int i = 0; i < selection.count(); i++) {
                int row = rows[i];
                out.ids[row] = flags[row - first] == 0 ? nullId : out.ids[row];
            }
        }
    }
}
