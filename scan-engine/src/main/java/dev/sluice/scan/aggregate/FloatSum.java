package dev.sluice.scan.aggregate;

import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Vector;
import java.util.Arrays;

/** Sums doubles in row order, as the engines do. */
final class FloatSum implements Accumulator {
    private final MemoryAccount memory;
    private long[] sumBits = new long[0];

    FloatSum(MemoryAccount memory) {
        this.memory = memory;
    }

    @Override
    public void add(Vector values, Selection selection, int[] groups, int groupCount) {
        sumBits = memory.grow(sumBits, groupCount);
        long[] sums = sumBits;
        int[] rows = selection.rows();
        for (int i = 0; i < selection.count(); i++) {
            int group = groups[rows[i]];
            double sum = Double.longBitsToDouble(sums[group]) + Double.longBitsToDouble(values.values[rows[i]]);
            sums[group] = Double.doubleToRawLongBits(sum);
        }
    }

    @Override
    public void read(int[] groups, Selection positions, Vector out) {
        for (int i = 0; i < positions.count(); i++) {
            out.values[i] = sumBits[groups[i]];
        }
    }

    @Override
    public void clear(int groupCount) {
        Arrays.fill(sumBits, 0, groupCount, 0);
    }
}
