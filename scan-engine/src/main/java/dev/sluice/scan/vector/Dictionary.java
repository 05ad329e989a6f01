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

    /** Fills one entry from a row of a flat vector. */
    public void set(int id, Vector source, int row, boolean text) {
        boolean isNull = source.isNull(row);
        entries.nulls[id] = isNull;
        if (isNull) {
            hasNullValues |= id != nullId();
        } else if (text) {
            entries.values[id] = entries.appendText(source.bytes, source.values[row]);
        } else {
            long value = source.values[row];
            entries.values[id] = value;
            entries.widenMagnitude(value ^ value >> 63);
        }
    }
}
