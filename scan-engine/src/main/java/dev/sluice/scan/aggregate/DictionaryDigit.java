package dev.sluice.scan.aggregate;

import dev.sluice.scan.expression.Evaluator;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.vector.Dictionary;
import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Vector;
import org.jspecify.annotations.Nullable;

/** A row's id in a dictionary. Where an expression computed the entries, many are equal, and those share a digit. */
final class DictionaryDigit implements KeyDigit {
    private final Evaluator key;
    private final Dictionary dictionary;
    private final Vector values;
    private final int base;

    /** Null if each id is its own digit. */
    private final int @Nullable [] digitOfId;

    DictionaryDigit(MemoryAccount memory, Evaluator key, Dictionary dictionary, boolean text) {
        this.key = key;
        this.dictionary = dictionary;
        if (!dictionary.isComputed()) {
            values = dictionary.entries();
            base = dictionary.size();
            digitOfId = null;
            return;
        }
        int[] digits = memory.ints(dictionary.size());
        int[] groups = memory.ints(Selection.BATCH_ROWS);
        GroupTable distinct = new GroupTable(memory, new boolean[] {text});
        Vector flat = new Vector(memory);
        dictionary.forEachBatch(memory, (first, ids, rows) -> {
            flat.gather(dictionary.entries(), ids, true, rows);
            distinct.assign(new Vector[] {flat}, rows, groups);
            System.arraycopy(groups, 0, digits, first, rows.count());
        });
        values = distinct.key(0);
        base = distinct.size();
        digitOfId = digits;
    }

    boolean isFor(Dictionary other) {
        return dictionary == other;
    }

    @Override
    public int base() {
        return base;
    }

    @Override
    public boolean addTo(int[] groups, int weight, Selection selection) {
        Vector vector = key.evaluate(selection);
        if (vector.dictionary != dictionary) {
            return false;
        }
        int[] ids = vector.ids;
        if (digitOfId == null) {
            int end = selection.end();
            for (int row = 0; row < end; row++) {
                groups[row] += ids[row] * weight;
            }
        } else {
            int[] rows = selection.rows();
            for (int i = 0; i < selection.count(); i++) {
                groups[rows[i]] += digitOfId[ids[rows[i]]] * weight;
            }
        }
        return true;
    }

    @Override
    public void read(int[] digits, Selection positions, Vector out) {
        out.gather(values, digits, true, positions);
    }
}
