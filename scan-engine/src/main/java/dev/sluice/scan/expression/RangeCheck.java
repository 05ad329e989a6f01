package dev.sluice.scan.expression;

import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.format.ValueRange;
import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Vector;

/** Passes whole numbers through, and hands the unit back if one lies outside a range. Usually it reads no row. */
final class RangeCheck extends Evaluator {
    private final Evaluator input;
    private final ValueRange range;

    RangeCheck(Evaluator input, ValueRange range) {
        super(input.memory);
        this.input = input;
        this.range = range;
    }

    @Override
    Vector compute(Selection selection) {
        Vector vector = input.evaluate(selection);
        long least = vector.magnitude == Long.MAX_VALUE ? Long.MIN_VALUE : -vector.magnitude;
        if (!vector.wide && range.contains(vector.magnitude) && range.contains(least)) {
            return vector;
        }
        Vector flat = input.flat(selection);
        int[] rows = selection.rows();
        for (int i = 0; i < selection.count(); i++) {
            if ((!range.contains(flat.values[rows[i]]) || flat.wrapsAt(rows[i]) != 0) && !flat.isNull(rows[i])) {
                throw new HandBackException(range.reasonOutside(), "a value is out of range");
            }
        }
        return vector;
    }
}
