package dev.sluice.scan.aggregate;

import dev.sluice.protocol.Reason;
import dev.sluice.scan.expression.Evaluator;
import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** MEAN and CO_MOMENT by Welford's running updates, which the engines use too. */
final class Moments implements Accumulator {
    // Each group has a count and the bits of three doubles, side by side.
    private static final int COUNT = 0;
    private static final int FIRST_MEAN = 1;
    private static final int SECOND_MEAN = 2;
    private static final int CO_MOMENT = 3;
    private static final int FIELDS = 4;

    private final MemoryAccount memory;
    private final @Nullable Evaluator second;
    private long[] states = new long[0];

    /** Without a second argument, the result is the mean. */
    Moments(MemoryAccount memory, @Nullable Evaluator second) {
        this.memory = memory;
        this.second = second;
    }

    @Override
    public void add(Vector values, Selection selection, int[] groups, int groupCount) {
        states = memory.grow(states, groupCount * FIELDS);
        Vector others = second == null || selection.count() == 0 ? values : second.flat(selection);
        int[] rows = selection.rows();
        for (int i = 0; i < selection.count(); i++) {
            int row = rows[i];
            if (others.isNull(row)) {
                throw new HandBackException(Reason.INVALID_REQUEST, "only one argument of a co-moment is null");
            }
            int state = groups[row] * FIELDS;
            double count = (double) ++states[state + COUNT];
            double firstDistance = Double.longBitsToDouble(values.values[row]) - get(state + FIRST_MEAN);
            double secondDistance = Double.longBitsToDouble(others.values[row]) - get(state + SECOND_MEAN);
            increase(state + FIRST_MEAN, firstDistance / count);
            increase(state + SECOND_MEAN, secondDistance / count);
            increase(state + CO_MOMENT, firstDistance * (secondDistance - secondDistance / count));
        }
    }

    /** Whether an infinity ends as itself or as NaN depends on how an engine arranges the same formula. */
    @Override
    public void read(int[] groups, Selection positions, Vector out) {
        for (int i = 0; i < positions.count(); i++) {
            int field = groups[i] * FIELDS + (second == null ? FIRST_MEAN : CO_MOMENT);
            if (!Double.isFinite(get(field))) {
                throw new HandBackException(Reason.ARITHMETIC_OVERFLOW, "a moment is not finite");
            }
            out.values[i] = states[field];
        }
    }

    @Override
    public void clear(int groupCount) {
        Arrays.fill(states, 0, groupCount * FIELDS, 0);
    }

    @Override
    public long usedBytes(int groupCount) {
        return (long) groupCount * FIELDS * Long.BYTES;
    }

    private double get(int field) {
        return Double.longBitsToDouble(states[field]);
    }

    private void increase(int field, double amount) {
        states[field] = Double.doubleToRawLongBits(get(field) + amount);
    }
}
