package dev.sluice.scan.vector;

import dev.sluice.scan.memory.MemoryAccount;

/**
 * The values that an encoded vector's ids stand for. The last entry stands for the stored NULL, so a table with one
 * result per entry answers for null rows too. Entries need not be distinct, and the value of a null entry is 0. A
 * dictionary never changes once filled, so what is derived from it may be cached by its identity.
 */
public final class Dictionary {
    private final Vector entries;
    private final int size;
    private boolean hasNullValues;
    private boolean coversUnit;
    private boolean computed;

    /** Is given the entries a batch at a time: the selected positions of the array hold ids, from the first on. */
    public interface BatchVisitor {
        void visit(int first, int[] ids, Selection rows);
    }

    /** Makes room for the values, which the caller then fills in, and adds the entry for NULL. */
    public Dictionary(MemoryAccount memory, int valueCount) {
        size = valueCount + 1;
        entries = new Vector(memory, size);
        entries.clear();
        entries.allowNulls();
        entries.nulls[valueCount] = true;
    }

    public Vector entries() {
        return entries;
    }

    public int size() {
        return size;
    }

    public int nullId() {
        return size - 1;
    }

    /** Whether an entry other than the last is null, as a computed one may be. */
    public boolean hasNullValues() {
        return hasNullValues;
    }

    /** Whether every row of the unit has one of these values, so that what no entry satisfies, no row does. */
    public boolean coversUnit() {
        return coversUnit;
    }

    public void setCoversUnit(boolean covers) {
        coversUnit = covers;
    }

    /** Whether the entries were filled by {@link #set}, and so may well repeat. A writer's do not, as a rule. */
    public boolean isComputed() {
        return computed;
    }

    public void forEachBatch(MemoryAccount memory, BatchVisitor visitor) {
        int[] storage = memory.ints(Math.min(size, Selection.BATCH_ROWS));
        int[] ids = memory.ints(storage.length);
        for (int first = 0; first < size; first += Selection.BATCH_ROWS) {
            int count = Math.min(Selection.BATCH_ROWS, size - first);
            for (int row = 0; row < count; row++) {
                ids[row] = first + row;
            }
            visitor.visit(first, ids, Selection.batch(0, count, storage));
        }
    }

    /** Fills one entry from a row of a flat vector. */
    public void set(int id, Vector source, int row, boolean text) {
        entries.set(id, source, row, text);
        computed = true;
        hasNullValues |= source.isNull(row) && id != nullId();
    }
}
