package dev.sluice.scan.aggregate;

import dev.sluice.scan.expression.Evaluator;
import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Vector;
import org.jspecify.annotations.Nullable;

/** A number's distance from the start of a range. The digit after the range stands for NULL. */
record RangeDigit(Evaluator key, long first, int length) implements KeyDigit {
    /** Keeps the sums below from overflowing. The bits of doubles are mostly beyond it. */
    private static final long MAX_VALUE = 1L << 61;

    /**
     * Covers a batch with a little to spare. After a range that proved too short, it covers that too and spares more, so
     * that few ranges are ever tried. Null if that takes a larger base.
     */
    static @Nullable RangeDigit covering(
            Evaluator key, Selection selection, @Nullable RangeDigit earlier, int maxBase) {
        Vector vector = key.flat(selection);
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        for (int i = 0; i < selection.count(); i++) {
            int row = selection.rows()[i];
            if (!vector.isNull(row)) {
                least = Math.min(least, vector.values[row]);
                greatest = Math.max(greatest, vector.values[row]);
            }
        }
        if (vector.wide || least < -MAX_VALUE || greatest > MAX_VALUE) {
            return null;
        }
        if (earlier != null && earlier.length > 0) {
            if (least >= earlier.first && greatest < earlier.first + earlier.length) {
                return earlier.base() <= maxBase ? earlier : null;
            }
            least = Math.min(least, earlier.first);
            greatest = Math.max(greatest, earlier.first + earlier.length - 1);
        } else if (least > greatest) {
            return new RangeDigit(key, 0, 0);
        }
        long spare = (greatest - least) / (earlier == null ? 32 : 2);
        long length = greatest - least + 1 + 2 * spare;
        return length > 0 && length < maxBase ? new RangeDigit(key, least - spare, (int) length) : null;
    }

    @Override
    public int base() {
        return length + 1;
    }

    @Override
    public boolean addTo(int[] groups, int weight, Selection selection) {
        Vector vector = key.flat(selection);
        long[] values = vector.values;
        int[] rows = selection.rows();
        int count = selection.count();
        long last = length - 1L;
        long signs = 0;
        if (vector.hasNulls) {
            for (int i = 0; i < count; i++) {
                int row = rows[i];
                long digit = values[row] - first;
                signs |= vector.nulls[row] ? 0 : digit | (last - digit);
                groups[row] += (vector.nulls[row] ? length : (int) digit) * weight;
            }
        } else {
            for (int i = 0; i < count; i++) {
                int row = rows[i];
                long digit = values[row] - first;
                signs |= digit | (last - digit);
                groups[row] += (int) digit * weight;
            }
        }
        return signs >= 0 && !vector.wide;
    }

    @Override
    public void read(int[] digits, Selection positions, Vector out) {
        out.clear();
        for (int position = 0; position < positions.end(); position++) {
            out.values[position] = first + digits[position];
            if (digits[position] == length) {
                out.allowNulls();
                out.nulls[position] = true;
            }
        }
    }
}
