package dev.sluice.scan.aggregate;

import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Type;
import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.format.ValueRange;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Vector;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Sums whole numbers. It adds without checks for as long as the magnitudes prove that no sum has overflowed. After
 * that a decimal sum counts its wrap-arounds, which makes it 128 bits wide, and an integer sum goes to the engine.
 */
final class ExactSum implements Accumulator {
    private final MemoryAccount memory;

    private final @Nullable ValueRange range;
    /** A sum with fewer wraps than this has no more digits than its type. */
    private final long maxWraps;

    private long[] sums = new long[0];
    /** The true sum is {@code sums + wraps * 2^64}. Empty until needed. */
    private long[] wraps = new long[0];

    private long headroom = Long.MAX_VALUE;

    ExactSum(MemoryAccount memory, Type result) {
        this.memory = memory;

        range = ValueRange.ofResult(result);
        maxWraps =
                BigInteger.TEN.pow(result.getPrecision()).shiftRight(Long.SIZE).longValue();
    }

    @Override
    public void add(Vector values, Selection selection, int[] groups, int groupCount) {
        sums = memory.grow(sums, groupCount);
        int count = selection.count();
        if (count == 0) {
            return;
        }
        if (values.magnitude >= headroom / count) {
            headroom = 0;
            addChecked(values, selection.rows(), count, groups);
            return;
        }
        headroom -= values.magnitude * count;
        if (groupCount == 1) {
            sums[0] += total(values.values, selection.rows(), count);
        } else {
            addUnchecked(values.values, selection.rows(), count, groups, sums);
        }
    }

    private static long total(long[] values, int[] rows, int count) {
        long total = 0;
        for (int i = 0; i < count; i++) {
            total += values[rows[i]];
        }
        return total;
    }

    private static void addUnchecked(long[] values, int[] rows, int count, int[] groups, long[] sums) {
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            sums[groups[row]] += values[row];
        }
    }

    private void addChecked(Vector values, int[] rows, int count, int[] groups) {
        for (int i = 0; i < count; i++) {
            int group = groups[rows[i]];
            long value = values.values[rows[i]];
            long sum = sums[group] + value;
            boolean wrapped = ((sums[group] ^ sum) & (value ^ sum)) < 0;
            long carry = values.wrapsAt(rows[i]) + (wrapped ? Long.signum(value) : 0);
            if (carry != 0) {
                addCarry(group, carry);
            }
            sums[group] = sum;
        }
    }

    private void addCarry(int group, long carry) {
        wraps = memory.grow(wraps, sums.length);
        long total = wraps[group] + carry;
        // Some engines keep an overflow even if later values undo it, so a sum that comes near one goes to the engine.
        if (((wraps[group] ^ total) & (carry ^ total)) < 0 || total >= maxWraps || total <= -maxWraps) {
            throw overflow();
        }
        wraps[group] = total;
    }

    @Override
    public void read(int[] groups, Selection positions, Vector out) {
        for (int i = 0; i < positions.count(); i++) {
            int group = groups[i];
            long sum = sums[group];
            if (range != null && !range.contains(sum)) {
                throw overflow();
            }
            out.values[i] = sum;
            if (group < wraps.length && wraps[group] != 0) {
                out.setNumber(i, sum, wraps[group]);
            }
        }
    }

    @Override
    public void clear(int groupCount) {
        Arrays.fill(sums, 0, groupCount, 0);
        Arrays.fill(wraps, 0, Math.min(groupCount, wraps.length), 0);
        headroom = Long.MAX_VALUE;
    }

    private static HandBackException overflow() {
        return new HandBackException(Reason.ARITHMETIC_OVERFLOW, "a sum does not fit its type");
    }
}
