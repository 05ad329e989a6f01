package dev.sluice.scan.aggregate;

import dev.sluice.scan.expression.Evaluator;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An expression that measures are taken of. It keeps nulls away from their accumulators, and counts the nulls rather
 * than the values, so that a column without nulls costs no counting.
 */
final class Argument {
    private final Evaluator expression;
    private final GroupCounter rowCounts;
    private final GroupCounter nullCounts;
    private final MemoryAccount memory;
    private int[] nullRows = new int[0];
    private int[] presentRows = new int[0];
    private final List<Accumulator> accumulators = new ArrayList<>();

    Argument(MemoryAccount memory, Evaluator expression, GroupCounter rowCounts) {
        this.expression = expression;
        this.rowCounts = rowCounts;
        nullCounts = new GroupCounter(memory);
        this.memory = memory;
    }

    void feed(Accumulator accumulator) {
        accumulators.add(accumulator);
    }

    void add(Selection selection, int[] groups, int groupCount, @Nullable RowsByGroup sorted) {
        Selection present =
                expression.evaluate(selection).hasNulls ? countNulls(selection, groups, groupCount) : selection;
        for (Accumulator accumulator : accumulators) {
            if (sorted != null && present == selection) {
                accumulator.add(expression.flat(selection), selection, groups, sorted);
            } else {
                accumulator.add(expression.flat(selection), present, groups, groupCount);
            }
        }
    }

    /** Gives, for each of the groups, how many of its values are not null. */
    void readCounts(int[] groups, int count, long[] out) {
        rowCounts.read(groups, count, out);
        for (int i = 0; i < count && !nullCounts.isUnused(); i++) {
            out[i] -= nullCounts.get(groups[i]);
        }
    }

    void markGroupsWithoutValues(int[] groups, int count, Vector out) {
        for (int i = 0; i < count && !nullCounts.isUnused(); i++) {
            if (nullCounts.get(groups[i]) == rowCounts.get(groups[i])) {
                out.allowNulls();
                out.nulls[i] = true;
            }
        }
    }

    void clear(int groupCount) {
        nullCounts.clear(groupCount);
        accumulators.forEach(accumulator -> accumulator.clear(groupCount));
    }

    /** Returns the other rows. */
    private Selection countNulls(Selection selection, int[] groups, int groupCount) {
        nullRows = memory.grow(nullRows, Selection.BATCH_ROWS);
        presentRows = memory.grow(presentRows, Selection.BATCH_ROWS);
        boolean[] nulls = expression.flat(selection).nulls;
        int[] rows = selection.rows();
        int count = selection.count();
        int found = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            nullRows[found] = row;
            presentRows[i - found] = row;
            found += nulls[row] ? 1 : 0;
        }
        nullCounts.add(selection.subset(nullRows, found), groups, groupCount);
        return selection.subset(presentRows, count - found);
    }
}
