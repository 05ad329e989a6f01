package dev.sluice.scan.aggregate;

import dev.sluice.scan.expression.Evaluator;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Vector;
import java.util.Arrays;
import java.util.List;

/** For any keys. */
final class HashGrouping implements Grouping {
    /** If this many rows hardly shrink, a large table is not worth its cache misses, and each batch goes out at once. */
    private static final long TRIAL_ROWS = 1 << 18;

    private static final int BATCHES_BETWEEN_TRIALS = 1024;

    private final List<Evaluator> keys;
    private final Vector[] vectors;
    private final GroupTable table;
    private long rowsInTable;
    private long batchesWithoutTable;

    HashGrouping(MemoryAccount memory, List<Evaluator> keys, boolean[] text) {
        this.keys = keys;
        vectors = new Vector[keys.size()];
        table = new GroupTable(memory, text);
    }

    @Override
    public boolean assign(Selection rows, int[] groups) {
        Arrays.setAll(vectors, column -> keys.get(column).flat(rows));
        table.assign(vectors, rows, groups);
        rowsInTable += rows.count();
        boolean futile = rowsInTable >= TRIAL_ROWS && table.size() > rowsInTable - rowsInTable / 16;
        batchesWithoutTable = futile ? BATCHES_BETWEEN_TRIALS : batchesWithoutTable - 1;
        return true;
    }

    @Override
    public int size() {
        return table.size();
    }

    @Override
    public void readKey(int column, int[] groups, Selection positions, Vector out) {
        out.gather(table.key(column), groups, table.key(column).hasNulls, positions);
    }

    @Override
    public long usedBytes() {
        return table.usedBytes();
    }

    @Override
    public boolean isFull() {
        return batchesWithoutTable > 0;
    }

    @Override
    public void clear() {
        table.clear();
        rowsInTable = 0;
    }
}
