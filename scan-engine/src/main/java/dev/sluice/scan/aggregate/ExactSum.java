package dev.sluice.scan.aggregate;

import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;
import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.output.OutputColumn;
import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Vector;
import java.math.BigInteger;
import java.util.Arrays;

/**
 * Sums whole numbers. It adds without checks for as long as the magnitudes prove that no sum has overflowed. After
 * that a decimal sum counts its wrap-arounds, which makes it 128 bits wide, and an integer sum goes to the engine.
 */
final class ExactSum implements Accumulator {
    private final MemoryAccount memory;
    private final boolean decimal;
    private final BigInteger decimalLimit;

    private long[] sums = new long[0];
    /** The true sum is {@code sums + wraps * 2^64}. Empty until needed. */
    private long[] wraps = new long[0];

    private long headroom = Long.MAX_VALUE;

    ExactSum(MemoryAccount memory, Type result) {
        this.memory = memory;
        decimal = Types.isDecimal(result);
        decimalLimit = BigInteger.TEN.pow(result.getPrecision());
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
            addChecked(values.values, selection.rows(), count, groups);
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

    private void addChecked(long[] values, int[] rows, int count, int[] groups) {
        for (int i = 0; i < count; i++) {
            int group = groups[rows[i]];
            long value = values[rows[i]];
            long sum = sums[group] + value;
            if (((sums[group] ^ sum) & (value ^ sum)) < 0) {
                if (!decimal) {
                    throw overflow();
                }
                wraps = memory.grow(wraps, sums.length);
                wraps[group] += Long.signum(value);
            }
            sums[group] = sum;
        }
    }

    @Override
    public void write(int group, OutputColumn out) {
        long sum = sums[group];
        if (!decimal) {
            out.addNumber(sum);
            return;
        }
        long wrapped = group < wraps.length ? wraps[group] : 0;
        if (wrapped != 0 || decimalLimit.bitLength() < Long.SIZE) {
            checkPrecision(sum, wrapped);
        }
        out.addWideNumber(sum, wrapped + (sum >> 63));
    }

    private void checkPrecision(long sum, long wrapped) {
        boolean fits;
        if (wrapped == 0) {
            fits = sum < decimalLimit.longValue() && sum > -decimalLimit.longValue();
        } else {
            BigInteger exact = BigInteger.valueOf(wrapped).shiftLeft(Long.SIZE).add(BigInteger.valueOf(sum));
            fits = exact.abs().compareTo(decimalLimit) < 0;
        }
        if (!fits) {
            throw overflow();
        }
    }

    @Override
    public void clear() {
        Arrays.fill(sums, 0);
        Arrays.fill(wraps, 0);
        headroom = Long.MAX_VALUE;
    }

    private static HandBackException overflow() {
        return new HandBackException(Reason.ARITHMETIC_OVERFLOW, "a sum does not fit its type");
    }
}
