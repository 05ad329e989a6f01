package dev.sluice.scan.calendar;

import dev.sluice.scan.format.ColumnReader;
import dev.sluice.scan.vector.Dictionary;
import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Rebases values as they are read, so that filters, groups and results never see a stored number. */
final class RebasingReader implements ColumnReader {
    private final ColumnReader stored;
    private final Renumbering rebase;
    private final long firstUnchanged;
    private @Nullable Dictionary examined;
    private boolean hasEarlyEntries;

    RebasingReader(ColumnReader stored, Renumbering rebase) {
        this.stored = stored;
        this.rebase = rebase;
        firstUnchanged = rebase.firstUnchanged();
    }

    @Override
    public void read(Selection selection, Vector out) {
        stored.read(selection, out);
        if (-out.magnitude >= firstUnchanged) {
            return;
        }
        Dictionary dictionary = out.dictionary;
        if (dictionary != null) {
            if (!hasEarlyEntries(dictionary)) {
                return;
            }
            // The dictionary stays as stored, because the reader copies from it into batches that are not encoded.
            out.gather(dictionary.entries(), out.ids, out.hasNulls, selection);
            out.dictionary = null;
        }
        int[] rows = selection.rows();
        long[] values = out.values;
        for (int i = 0; i < selection.count(); i++) {
            int row = rows[i];
            if (values[row] < firstUnchanged && !out.isNull(row)) {
                out.setNumber(row, rebase.apply(values[row]), 0);
            }
        }
    }

    private boolean hasEarlyEntries(Dictionary dictionary) {
        if (dictionary != examined) {
            examined = dictionary;
            hasEarlyEntries = Arrays.stream(dictionary.entries().values, 0, dictionary.nullId())
                    .anyMatch(value -> value < firstUnchanged);
        }
        return hasEarlyEntries;
    }
}
