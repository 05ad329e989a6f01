package dev.sluice.scan.aggregate;

import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Vector;
import java.util.Arrays;
import java.util.List;

/**
 * For keys with few possible values: each key is a digit, and the digits together are the group's number. Nothing is
 * hashed or stored, and a single whole-number key comes out in ascending order, which packs well.
 */
final class DenseGrouping implements Grouping {
    private final List<KeyDigit> keys;
    private final int[] weights;
    private final int[] digits;
    private final int size;

    /** @param scratch of a batch's length */
    DenseGrouping(List<KeyDigit> keys, int[] scratch) {
        this.keys = keys;
        digits = scratch;
        weights = new int[keys.size()];
        int product = 1;
        for (int column = 0; column < weights.length; column++) {
            weights[column] = product;
            product *= keys.get(column).base();
        }
        size = product;
    }

    @Override
    public boolean assign(Selection rows, int[] groups) {
        Arrays.fill(groups, 0, rows.end(), 0);
        for (int column = 0; column < weights.length; column++) {
            if (!keys.get(column).addTo(groups, weights[column], rows)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public void readKey(int column, int[] groups, Selection positions, Vector out) {
        KeyDigit key = keys.get(column);
        if (keys.size() == 1) {
            key.read(groups, positions, out);
            return;
        }
        for (int position = 0; position < positions.end(); position++) {
            digits[position] = groups[position] / weights[column] % key.base();
        }
        key.read(digits, positions, out);
    }

    @Override
    public long usedBytes() {
        return 0;
    }

    @Override
    public void clear() {}
}
