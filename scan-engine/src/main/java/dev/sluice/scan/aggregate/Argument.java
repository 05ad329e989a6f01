package dev.sluice.scan.aggregate;

import dev.sluice.scan.expression.Evaluator;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Vector;
import java.util.ArrayList;
import java.util.List;

/**
 * An expression that measures are taken of. It keeps nulls away from their accumulators, and counts the nulls rather
 * than the values, so that a column without nulls costs no counting.
 */
final class Argument {
    private final Evaluator expression;
    private final GroupCounter rowCounts;
    private final GroupCounter nullCounts;
    private final int[] storage;
    private final List<Accumulator> accumulators = new ArrayList<>();

    Argument(MemoryAccount memory, Evaluator expression, GroupCounter rowCounts) {
        this.expression = expression;
        this.rowCounts = rowCounts;
        nullCounts = new GroupCounter(memory);
        storage = memory.ints(Selection.BATCH_ROWS);
    }

    void feed(Accumulator accumulator) {
        accumulators.add(accumulator);
    }

    void add(Selection selection, int[] groups, int groupCount) {
        Selection present = selection;
        if (expression.evaluate(selection).hasNulls) {
            Vector values = expression.flat(selection);
            nullCounts.add(nullRows(values, selection), groups, groupCount);
            present = selection.withoutNulls(values, storage);
        }
        for (Accumulator accumulator : accumulators) {
            accumulator.add(expression.flat(selection), present, groups, groupCount);
        }
    }

    /** How many of the group's values are not null. */
    long count(int group) {
        return rowCounts.get(group) - nullCounts.get(group);
    }

    void clear(int groupCount) {
        nullCounts.clear(groupCount);
        accumulators.forEach(accumulator -> accumulator.clear(groupCount));
    }

    private Selection nullRows(Vector values, Selection selection) {
        int[] rows = selection.rows();
        int found = 0;
        for (int i = 0; i < selection.count(); i++) {
            storage[found] = rows[i];
            found += values.nulls[rows[i]] ? 1 : 0;
        }
        return selection.subset(storage, found);
    }
}
