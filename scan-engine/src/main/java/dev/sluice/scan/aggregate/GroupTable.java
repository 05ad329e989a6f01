package dev.sluice.scan.aggregate;

import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.vector.Hashing;
import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Text;
import dev.sluice.scan.vector.Vector;
import java.util.Arrays;

/** Numbers the distinct keys from 0, by open addressing, and keeps them column by column. */
final class GroupTable {
    private static final long NULL_HASH = 0x5851F42D4C957F2DL;

    private final MemoryAccount memory;
    private final boolean[] text;
    private final Vector[] keys;
    private final long[] rowHashes;

    private long[] groupHashes = new long[0];
    /** The group's number plus one, or 0 for an empty slot. At most half are used. */
    private int[] slots = new int[0];

    /** How many of the slots are in use, a power of two. */
    private int capacity;

    private int shift;
    private int size;
    /** While the key is one number and was never null, equal hashes mean equal keys. */
    private boolean hashIsKey;

    GroupTable(MemoryAccount memory, boolean[] text) {
        this.memory = memory;
        this.text = text;
        keys = new Vector[text.length];
        Arrays.setAll(keys, column -> new Vector(memory, 0));
        rowHashes = memory.longs(Selection.BATCH_ROWS);

        clear();
    }

    int size() {
        return size;
    }

    /** A key column, indexed by group. */
    Vector key(int column) {
        return keys[column];
    }

    long usedBytes() {
        long bytes = (long) size * (Long.BYTES + 4 * Integer.BYTES);
        for (Vector key : keys) {
            bytes += (long) size * (Long.BYTES + 1) + key.usedBytes();
        }
        return bytes;
    }

    void clear() {
        capacity = 0;
        size = 0;
        hashIsKey = keys.length == 1 && !text[0];
        for (Vector key : keys) {
            key.clear();
        }
    }

    /** Writes each selected row's group at the row's position, adding the groups that are new. */
    void assign(Vector[] flatKeys, Selection selection, int[] groups) {
        int[] rows = selection.rows();
        int count = selection.count();
        makeRoom(size + count);
        Arrays.fill(rowHashes, 0, count, 0);
        for (int column = 0; column < keys.length; column++) {
            hash(flatKeys[column], text[column], rows, count);
            hashIsKey &= !flatKeys[column].hasNulls && !flatKeys[column].wide;
        }
        int group = 0;
        for (int i = 0; i < count; i++) {
            // Keys often arrive in runs, which need no look-up.
            boolean sameKey =
                    i > 0 && rowHashes[i] == rowHashes[i - 1] && (hashIsKey || matches(group, flatKeys, rows[i]));
            group = sameKey ? group : findOrAdd(flatKeys, rows[i], rowHashes[i]);
            groups[rows[i]] = group;
        }
    }

    private void hash(Vector key, boolean isText, int[] rows, int count) {
        for (int i = 0; i < count; i++) {
            long value = key.values[rows[i]];
            long part = key.isNull(rows[i]) ? NULL_HASH : isText ? Hashing.text(key.bytes, value) : value;
            rowHashes[i] = Hashing.mix(rowHashes[i], part);
        }
    }

    private int findOrAdd(Vector[] flatKeys, int row, long hash) {
        int slot = (int) (hash >>> shift);
        while (slots[slot] != 0) {
            int group = slots[slot] - 1;
            if (groupHashes[group] == hash && (hashIsKey || matches(group, flatKeys, row))) {
                return group;
            }
            slot = (slot + 1) & (capacity - 1);
        }
        for (int column = 0; column < keys.length; column++) {
            keys[column].set(size, flatKeys[column], row, text[column]);
        }
        groupHashes[size] = hash;
        slots[slot] = size + 1;
        return size++;
    }

    private boolean matches(int group, Vector[] flatKeys, int row) {
        for (int column = 0; column < keys.length; column++) {
            Vector stored = keys[column];
            Vector probe = flatKeys[column];
            boolean same;
            if (stored.isNull(group) || probe.isNull(row)) {
                same = stored.isNull(group) == probe.isNull(row);
            } else if (text[column]) {
                same = Text.equal(stored.bytes, stored.values[group], probe.bytes, probe.values[row]);
            } else {
                same = stored.values[group] == probe.values[row] && stored.wrapsAt(group) == probe.wrapsAt(row);
            }
            if (!same) {
                return false;
            }
        }
        return true;
    }

    private void makeRoom(int groupCount) {
        groupHashes = memory.grow(groupHashes, groupCount);
        for (Vector key : keys) {
            key.ensureCapacity(groupCount);
        }
        if (2 * groupCount <= capacity) {
            return;
        }
        capacity = 4 * Integer.highestOneBit(groupCount);
        slots = memory.grow(slots, capacity);
        shift = Long.numberOfLeadingZeros(capacity - 1L);
        Arrays.fill(slots, 0, capacity, 0);
        for (int group = 0; group < size; group++) {
            int slot = (int) (groupHashes[group] >>> shift);
            while (slots[slot] != 0) {
                slot = (slot + 1) & (capacity - 1);
            }
            slots[slot] = group + 1;
        }
    }
}
