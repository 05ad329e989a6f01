package dev.sluice.scan.expression;

import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.vector.Dictionary;
import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Vector;
import org.jspecify.annotations.Nullable;

/**
 * Computes one expression for the selected rows of a batch. It looks at no other row, so a value that no selected row
 * has never hands a unit back. An expression that occurs twice shares one evaluator, which works once per batch.
 */
public abstract class Evaluator {
    final MemoryAccount memory;

    private @Nullable Vector result;
    private @Nullable Selection resultRows;
    private @Nullable Vector flattened;
    private @Nullable Selection flattenedRows;

    Evaluator(MemoryAccount memory) {
        this.memory = memory;
    }

    abstract Vector compute(Selection rows);

    /** The result, flat or encoded. It belongs to this evaluator and lasts while the selection does. */
    public final Vector evaluate(Selection rows) {
        if (result == null || !rows.isWithin(resultRows)) {
            result = compute(rows);
            resultRows = rows;
        }
        return result;
    }

    /** As {@link #evaluate}, but never encoded. */
    public Vector flat(Selection rows) {
        Vector vector = evaluate(rows);
        Dictionary dictionary = vector.dictionary;
        if (dictionary == null) {
            return vector;
        }
        if (flattened == null) {
            flattened = new Vector(memory);
        }
        if (!rows.isWithin(flattenedRows)) {
            flattened.gather(dictionary.entries(), vector.ids, vector.hasNulls, rows);
            flattenedRows = rows;
        }
        return flattened;
    }

    /** Shrinks the selection to the rows for which this predicate is true. Only for a whole conjunct of a filter. */
    public void select(Selection selection) {
        Vector vector = evaluate(selection);
        if (vector.dictionary != null) {
            selection.retain(vector.dictionary.entries().values, vector.ids);
            return;
        }
        int[] rows = selection.rows();
        if (vector.hasNulls) {
            // The value at a null position means nothing to anyone else.
            for (int i = 0; i < selection.count(); i++) {
                vector.values[rows[i]] &= vector.nulls[rows[i]] ? 0 : 1;
            }
        }
        selection.retain(vector.values);
    }

    /** Whether this predicate has found, from a dictionary, that it is true for no row of the unit. */
    public boolean rejectsWholeUnit() {
        return false;
    }
}
