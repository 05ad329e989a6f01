package dev.sluice.scan.output;

import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.batch.BatchWriter;
import dev.sluice.scan.expression.Evaluator;
import dev.sluice.scan.format.ValueRange;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.vector.Dictionary;
import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Text;
import dev.sluice.scan.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One column of an {@link OutputBatch}. Every value is an entry, and rows that came with the same dictionary id share
 * theirs. If any did, the column goes out as a dictionary.
 */
public final class OutputColumn {
    /** Numbers closer to zero than this pack into few bits without a dictionary. */
    private static final long SMALL_NUMBER = 1 << 16;

    private static final int SMALL_DICTIONARY = 2048;

    private final MemoryAccount memory;
    private final boolean text;
    /** The encoding has no dictionary of wide numbers. */
    private final boolean mayShareNumbers;
    /** Numbers, or the lengths of the text values, which lie end to end in its bytes. */
    private final Vector entries;

    private long[] nullFlags = new long[0];

    /** The entry of each value. Filled only once some value has shared one. */
    private long[] ids = new long[0];

    private int rowCount;
    private int valueCount;
    private int entryCount;

    private @Nullable Dictionary source;
    /** For each id of the source, the number of its entry, counted from 1 over all batches. */
    private long[] entryOfSourceId = new long[0];

    private long entriesInEarlierBatches;

    OutputColumn(MemoryAccount memory, Type type) {
        this.memory = memory;
        text = Types.isText(type);
        mayShareNumbers = type.getPrecision() <= ValueRange.LONG_DIGITS;
        entries = new Vector(memory, 0);
    }

    public void addNull() {
        nullFlags[rowCount++] = 1;
    }

    public void addNumber(long value) {
        if (entryCount < valueCount) {
            ids[valueCount] = entryCount;
        }
        rowCount++;
        valueCount++;
        entries.values[entryCount++] = value;
    }

    /** Adds one row of a flat vector. */
    public void add(Vector vector, int row) {
        long value = vector.values[row];
        if (vector.isNull(row)) {
            addNull();
        } else if (text) {
            entries.appendText(vector.bytes, value);
            addNumber(Text.length(value));
        } else {
            if (vector.wrapsAt(row) != 0) {
                entries.setNumber(entryCount, value, vector.wrapsAt(row));
            }
            addNumber(value);
        }
    }

    void addAll(Evaluator expression, Selection selection) {
        Vector vector = expression.evaluate(selection);
        Dictionary dictionary = vector.dictionary;
        if (dictionary != null
                && (text
                        || (mayShareNumbers
                                && vector.magnitude > SMALL_NUMBER
                                && dictionary.size() <= SMALL_DICTIONARY))) {
            addEncoded(vector.ids, dictionary, selection);
        } else {
            addAll(expression.flat(selection), selection);
        }
    }

    public void addAll(Vector flat, Selection selection) {
        int[] rows = selection.rows();
        int count = selection.count();
        if (text || flat.hasNulls || flat.wide || entryCount < valueCount) {
            for (int i = 0; i < count; i++) {
                add(flat, rows[i]);
            }
            return;
        }
        long[] values = flat.values;
        long[] target = entries.values;
        int offset = entryCount;
        if (count == selection.end()) {
            System.arraycopy(values, 0, target, offset, count);
        } else {
            for (int i = 0; i < count; i++) {
                target[offset + i] = values[rows[i]];
            }
        }
        rowCount += count;
        valueCount += count;
        entryCount += count;
    }

    private void addEncoded(int[] sourceIds, Dictionary dictionary, Selection selection) {
        if (dictionary != source) {
            source = dictionary;
            entryOfSourceId = memory.grow(entryOfSourceId, dictionary.size());
            Arrays.fill(entryOfSourceId, 0);
        }
        int[] rows = selection.rows();
        for (int i = 0; i < selection.count(); i++) {
            int id = sourceIds[rows[i]];
            long entry = entryOfSourceId[id] - entriesInEarlierBatches;
            if (entry > 0) {
                for (int value = entryCount == valueCount ? 0 : valueCount; value < valueCount; value++) {
                    ids[value] = value;
                }
                rowCount++;
                ids[valueCount++] = entry - 1;
            } else if (dictionary.entries().nulls[id]) {
                addNull();
            } else {
                add(dictionary.entries(), id);
                entryOfSourceId[id] = entriesInEarlierBatches + entryCount;
            }
        }
    }

    void ensureCapacity(int rows) {
        nullFlags = memory.grow(nullFlags, rows);
        ids = memory.grow(ids, rows);
        entries.ensureCapacity(rows);
    }

    int textBytes() {
        return entries.usedBytes();
    }

    void writeAndClear(BatchWriter writer) {
        writer.nulls(nullFlags, rowCount - valueCount);
        boolean shared = entryCount < valueCount;
        if (shared) {
            writer.dictionary(entryCount);
        }
        if (text) {
            writer.text(entries.values, entryCount, entries.bytes, entries.usedBytes());
        } else if (entries.wide) {
            for (int entry = 0; entry < entryCount; entry++) {
                entries.wraps[entry] += entries.values[entry] >> 63;
            }
            writer.wideNumbers(entries.values, entries.wraps, entryCount);
        } else {
            writer.numbers(entries.values, entryCount);
        }
        if (shared) {
            writer.ids(ids, valueCount);
        }
        if (rowCount > valueCount) {
            Arrays.fill(nullFlags, 0, rowCount, 0);
        }
        entriesInEarlierBatches += entryCount;
        entries.clear();
        rowCount = 0;
        valueCount = 0;
        entryCount = 0;
    }
}
