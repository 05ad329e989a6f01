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
        if (!hasHeadroom(values, selection, groupCount)) {
            addChecked(values, selection.rows(), selection.count(), groups);
        } else if (groupCount == 1) {
            sums[0] += total(values.values, selection.rows(), 0, selection.count());
        } else {
            addUnchecked(values.values, selection.rows(), selection.count(), groups, sums);
        }
    }

    @Override
    public void add(Vector values, Selection selection, int[] groups, RowsByGroup sorted) {
        if (!hasHeadroom(values, selection, sorted.groupCount)) {
            addChecked(values, selection.rows(), selection.count(), groups);
            return;
        }
        for (int group = 0; group < sorted.groupCount; group++) {
            sums[group] += total(values.values, sorted.rows, RowsByGroup.start(group), sorted.end(group));
        }
    }

    /** Makes room for the groups, and uses up the headroom that the rows may need. */
    private boolean hasHeadroom(Vector values, Selection selection, int groupCount) {
        sums = memory.grow(sums, groupCount);
        int count = selection.count();
        boolean enough = count == 0 || values.magnitude < headroom / count;
        headroom = enough ? headroom - values.magnitude * count : 0;
        return enough;
    }

    private static long total(long[] values, int[] rows, int from, int to) {
        long total = 0;
        for (int i = from; i < to; i++) {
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
