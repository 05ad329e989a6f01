package dev.sluice.scan.expression;

import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.format.ValueRange;
import dev.sluice.scan.vector.Dictionary;
import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Vector;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Passes whole numbers through, and hands the unit back if one lies outside a range. Usually it reads no row. */
final class RangeCheck extends Evaluator {
    private final Evaluator input;
    private final ValueRange range;
    private @Nullable Dictionary checked;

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
        distrustIfOutOfRange(vector.dictionary);
        Vector flat = input.flat(selection);
        int[] rows = selection.rows();
        for (int i = 0; i < selection.count(); i++) {
            if (isOutOfRange(flat, rows[i])) {
                throw new HandBackException(range.reasonOutside(), "a value is out of range");
            }
        }
        return vector;
    }

    /** Such an entry does not stand for what the engine would read, so the dictionary must not rule its unit out. */
    private void distrustIfOutOfRange(@Nullable Dictionary dictionary) {
        if (dictionary != null && dictionary != checked) {
            checked = dictionary;
            if (IntStream.range(0, dictionary.size()).anyMatch(id -> isOutOfRange(dictionary.entries(), id))) {
                dictionary.setCoversUnit(false);
            }
        }
    }

    private boolean isOutOfRange(Vector vector, int row) {
        return (!range.contains(vector.values[row]) || vector.wrapsAt(row) != 0) && !vector.isNull(row);
    }
}
