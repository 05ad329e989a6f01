package dev.sluice.scan.aggregate;

import dev.sluice.scan.expression.Evaluator;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Vector;

/** For one whole-number key that arrives in ascending order: a group ends where the key changes, and none comes back. */
final class RunGrouping implements Grouping {
    /** Few enough that their states stay in the cache. A flush cuts one run in two. */
    private static final int FULL_GROUPS = 4 * Selection.BATCH_ROWS;

    private final Evaluator key;
    private final Vector keys;
    private int size;
    private boolean started;
    private long lastKey;

    RunGrouping(MemoryAccount memory, Evaluator key) {
        this.key = key;
        keys = new Vector(memory, 0);
    }

    @Override
    public boolean assign(Selection selection, int[] groups) {
        Vector vector = key.flat(selection);
        int[] rows = selection.rows();
        long[] values = vector.values;
        if (vector.hasNulls || vector.wide || (started && values[rows[0]] < lastKey)) {
            return false;
        }
        int count = selection.count();
        keys.ensureCapacity(size + count);
        long[] distinct = keys.values;
        int group = Math.max(size - 1, 0);
        long previous = size == 0 ? values[rows[0]] : lastKey;
        long steps = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            long step = values[row] - previous;
            previous = values[row];
            steps |= step;
            group += (int) ((step | -step) >>> 63);
            distinct[group] = previous;
            groups[row] = group;
        }
        if (steps < 0) {
            return false;
        }
        size = group + 1;
        started = true;
        lastKey = previous;
        return true;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public void readKey(int column, int[] groups, Selection positions, Vector out) {
        out.gather(keys, groups, false, positions);
    }

    @Override
    public long usedBytes() {
        return (long) size * Long.BYTES;
    }

    @Override
    public boolean isFull() {
        return size >= FULL_GROUPS;
    }

    @Override
    public void clear() {
        size = 0;
    }
}
