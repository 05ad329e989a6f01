package dev.sluice.scan.aggregate;

import dev.sluice.scan.expression.Evaluator;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.vector.Dictionary;
import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds each row's group. While every key is a dictionary id or a small number, the keys together index an array of groups, and only the first row of each combination is hashed.
 */
final class Grouper {
    private static final int MAX_COMBINATIONS = 1 << 21;

    /** The array has to be filled first, so it is used only once there has been a row for every so many entries. */
    private static final int COMBINATIONS_PER_ROW = 32;

    private static final int UNSEEN = -1;

    private final MemoryAccount memory;
    private final List<Evaluator> keys;
    private final GroupTable table;
    private final long maxCombinations;
    private final Vector[] vectors;
    private final int[] groups;
    private final int[] combinations;
    private final int[] unseenRows;

    private final @Nullable Dictionary[] dictionaries;
    /** For each flat key, the magnitude that the array has room for. */
    private final long[] magnitudes;

    private long rowsSeen;
    private int[] groupOfCombination = new int[0];
    private boolean combinationsValid;

    Grouper(MemoryAccount memory, List<Evaluator> keys, GroupTable table) {
        this.memory = memory;
        this.keys = keys;
        this.table = table;
        maxCombinations = Math.min(MAX_COMBINATIONS, memory.poolLimit() / 64);
        vectors = new Vector[keys.size()];
        dictionaries = new Dictionary[keys.size()];
        magnitudes = new long[keys.size()];
        groups = memory.ints(Selection.BATCH_ROWS);
        combinations = memory.ints(Selection.BATCH_ROWS);
        unseenRows = memory.ints(Selection.BATCH_ROWS);
    }

    /** The groups by row position. */
    int[] assign(Selection selection) {
        if (keys.isEmpty() && table.size() == 1) {
            return groups;
        }
        rowsSeen += selection.count();
        if (combine(selection)) {
            assignByCombination(selection);
        } else {
            assignByHash(selection);
        }
        return groups;
    }

    void clear() {
        table.clear();
        rowsSeen = 0;
        combinationsValid = false;
    }

    /** Numbers each row's combination. False if a key is neither of the two or there are too many combinations. */
    private boolean combine(Selection selection) {
        int end = selection.end();
        Arrays.fill(combinations, 0, end, 0);
        int product = 1;
        for (int column = 0; column < vectors.length; column++) {
            Vector key = keys.get(column).evaluate(selection);
            Dictionary dictionary = key.dictionary;
            boolean small = !table.isText(column) && !key.hasNulls && key.magnitude < MAX_COMBINATIONS;
            if (dictionary == null && !small) {
                return false;
            }
            combinationsValid &=
                    dictionary == dictionaries[column] && (dictionary != null || key.magnitude <= magnitudes[column]);
            dictionaries[column] = dictionary;
            if (dictionary == null && key.magnitude > magnitudes[column]) {
                magnitudes[column] = Long.highestOneBit(2 * key.magnitude - 1);
            }
            long digits = dictionary != null ? dictionary.size() : 2 * magnitudes[column] + 1;
            if (product * digits > Math.min(maxCombinations, rowsSeen * COMBINATIONS_PER_ROW)) {
                return false;
            }
            if (dictionary != null) {
                addDigit(key.ids, product, end);
            } else {
                addDigit(key.values, (int) magnitudes[column], product, end);
            }
            product *= (int) digits;
        }
        if (!combinationsValid) {
            groupOfCombination = memory.grow(groupOfCombination, product);
            Arrays.fill(groupOfCombination, 0, product, UNSEEN);
            combinationsValid = true;
        }
        return true;
    }

    private void addDigit(int[] ids, int weight, int end) {
        int[] target = combinations;
        for (int row = 0; row < end; row++) {
            target[row] += ids[row] * weight;
        }
    }

    private void addDigit(long[] values, int offset, int weight, int end) {
        int[] target = combinations;
        for (int row = 0; row < end; row++) {
            target[row] += ((int) values[row] + offset) * weight;
        }
    }

    private void assignByCombination(Selection selection) {
        int[] rows = selection.rows();
        int count = selection.count();
        int[] known = groupOfCombination;
        int unseen = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            int group = known[combinations[row]];
            groups[row] = group;
            if (group == UNSEEN) {
                unseenRows[unseen++] = row;
            }
        }
        if (unseen > 0) {
            assignByHash(selection.subset(unseenRows, unseen));
            for (int i = 0; i < unseen; i++) {
                known[combinations[unseenRows[i]]] = groups[unseenRows[i]];
            }
        }
    }

    private void assignByHash(Selection selection) {
        Arrays.setAll(vectors, column -> keys.get(column).flat(selection));
        table.assign(vectors, selection, groups);
    }
}
