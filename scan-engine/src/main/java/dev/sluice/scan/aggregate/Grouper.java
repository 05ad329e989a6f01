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
 * Finds each row's group. While every key is encoded, the ids together index an array of groups, and only the first
 * row of each combination is hashed.
 */
final class Grouper {
    private static final int MAX_COMBINATIONS = 1 << 18;
    private static final int UNSEEN = -1;

    private final MemoryAccount memory;
    private final List<Evaluator> keys;
    private final GroupTable table;
    private final Vector[] vectors;
    private final int[] groups;
    private final int[] combinations;
    private final int[] unseenRows;

    private final @Nullable Dictionary[] dictionaries;
    private int[] groupOfCombination = new int[0];
    private boolean combinationsValid;

    Grouper(MemoryAccount memory, List<Evaluator> keys, GroupTable table) {
        this.memory = memory;
        this.keys = keys;
        this.table = table;
        vectors = new Vector[keys.size()];
        dictionaries = new Dictionary[keys.size()];
        groups = memory.ints(Selection.BATCH_ROWS);
        combinations = memory.ints(Selection.BATCH_ROWS);
        unseenRows = memory.ints(Selection.BATCH_ROWS);
    }

    /** The groups by row position. */
    int[] assign(Selection selection) {
        if (keys.isEmpty() && table.size() == 1) {
            return groups;
        }
        if (combine(selection)) {
            assignByCombination(selection);
        } else {
            assignByHash(selection);
        }
        return groups;
    }

    void clear() {
        table.clear();
        combinationsValid = false;
    }

    /** Numbers each row's combination of ids. False if a key is flat or there are too many combinations. */
    private boolean combine(Selection selection) {
        int end = selection.end();
        Arrays.fill(combinations, 0, end, 0);
        int product = 1;
        for (int column = 0; column < vectors.length; column++) {
            Vector key = keys.get(column).evaluate(selection);
            Dictionary dictionary = key.dictionary;
            if (dictionary == null || (long) product * dictionary.size() > MAX_COMBINATIONS) {
                return false;
            }
            combinationsValid &= dictionary == dictionaries[column];
            dictionaries[column] = dictionary;
            addDigit(key.ids, product, end);
            product *= dictionary.size();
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
