package dev.sluice.scan.parquet;

import dev.sluice.scan.format.ColumnReader;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.vector.Dictionary;
import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Fills a batch from the pages that it overlaps. The batch stays encoded if all of those are. */
final class ChunkReader implements ColumnReader {
    private final Pages pages;
    private final boolean text;
    private final MemoryAccount memory;
    private final Page.Scratch scratch;
    private @Nullable Page page;

    ChunkReader(Pages pages, boolean text, MemoryAccount memory) {
        this.pages = pages;
        this.text = text;
        this.memory = memory;
        scratch = new Page.Scratch(memory);
    }

    @Override
    public void read(Selection selection, Vector out) {
        out.clear();
        out.ids = memory.grow(out.ids, Selection.BATCH_ROWS);
        int[] rows = selection.rows();
        // Set while every page of the batch so far was encoded.
        Dictionary common = null;
        int from = 0;
        while (from < selection.count()) {
            long row = selection.firstRow() + rows[from];
            if (page == null || row >= page.endRow()) {
                page = pages.openAt(row);
            }
            int to = firstAtOrAfter(selection, from, page.endRow());
            out.borrows = from == 0 && to == selection.count();
            page.read(selection, from, to, out, scratch);
            Dictionary dictionary = page.values().dictionary();
            if (dictionary == null && common != null) {
                lookUp(common, rows, 0, from, out);
                common = null;
            } else if (dictionary != null && from == 0) {
                common = dictionary;
            } else if (dictionary != null && common == null) {
                lookUp(dictionary, rows, from, to, out);
            }
            from = to;
        }
        if (common != null) {
            if (out.hasNulls) {
                giveNullsTheirId(common.nullId(), selection, out);
            }
            out.encode(common, out.ids, out.hasNulls);
        }
    }

    private static int firstAtOrAfter(Selection selection, int from, long row) {
        long position = row - selection.firstRow();
        if (position >= selection.end()) {
            return selection.count();
        }
        int found = Arrays.binarySearch(selection.rows(), from, selection.count(), (int) position);
        return found >= 0 ? found : -found - 1;
    }

    private static void giveNullsTheirId(int nullId, Selection selection, Vector out) {
        int[] rows = selection.rows();
        for (int i = 0; i < selection.count(); i++) {
            int row = rows[i];
            out.ids[row] = out.nulls[row] ? nullId : out.ids[row];
        }
    }

    private void lookUp(Dictionary dictionary, int[] rows, int from, int to, Vector out) {
        Vector entries = dictionary.entries();
        for (int i = from; i < to; i++) {
            int row = rows[i];
            if (!out.isNull(row)) {
                out.set(row, entries, out.ids[row], text);
            }
        }
    }
}
