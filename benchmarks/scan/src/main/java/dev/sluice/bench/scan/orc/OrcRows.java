package dev.sluice.bench.scan.orc;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.Function;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.expressions.StringExpr;

/**
 * The selected rows of one of Apache ORC's batches, and a loop for each kind of filter. They do only what the benchmark's
 * data needs: no filtered column has nulls, and all text is ASCII.
 */
public final class OrcRows {
    final int[] selected;
    int count;
    private final int size;
    private final Function<String, ColumnVector> columns;

    OrcRows(Function<String, ColumnVector> columns, int size, int[] selected, int count) {
        this.columns = columns;
        this.size = size;
        this.selected = selected;
        this.count = count;
    }

    /** Every row of a batch. */
    static OrcRows all(Function<String, ColumnVector> columns, int size, int[] storage) {
        for (int row = 0; row < size; row++) {
            storage[row] = row;
        }
        return new OrcRows(columns, size, storage, size);
    }

    ColumnVector column(String name) {
        ColumnVector vector = columns.apply(name);
        if (vector.isRepeating) {
            vector.flatten(false, selected, size);
        }
        return vector;
    }

    long[] numbers(String name) {
        return ((LongColumnVector) column(name)).vector;
    }

    BytesColumnVector text(String name) {
        return (BytesColumnVector) column(name);
    }

    public OrcRows keepBetween(String name, long least, long greatest) {
        long[] values = numbers(name);
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = selected[i];
            selected[kept] = row;
            kept += (int) (~((values[row] - least) | (greatest - values[row])) >>> 63);
        }
        return shrink(kept);
    }

    public OrcRows keepLess(String leftName, String rightName) {
        long[] left = numbers(leftName);
        long[] right = numbers(rightName);
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = selected[i];
            selected[kept] = row;
            kept += (int) ((left[row] - right[row]) >>> 63);
        }
        return shrink(kept);
    }

    public OrcRows keepMembers(String name, LongOpenHashSet members) {
        long[] values = numbers(name);
        int kept = 0;
        for (int i = 0; i < count; i++) {
            if (members.contains(values[selected[i]])) {
                selected[kept++] = selected[i];
            }
        }
        return shrink(kept);
    }

    public OrcRows keepAnyOf(String name, String... wanted) {
        return keepByPrefix(name, Integer.MAX_VALUE, wanted);
    }

    /** Keeps the rows whose first characters are one of the wanted texts. */
    public OrcRows keepByPrefix(String name, int characters, String... wanted) {
        BytesColumnVector text = text(name);
        byte[][] options = bytes(wanted);
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = selected[i];
            int length = Math.min(characters, text.length[row]);
            for (byte[] option : options) {
                if (option.length == length && occursAt(text.vector[row], text.start[row], option)) {
                    selected[kept++] = row;
                    break;
                }
            }
        }
        return shrink(kept);
    }

    /** Keeps the rows in which the parts occur in this order, or else those in which they do not. */
    public OrcRows keepByParts(String name, boolean occurring, String... parts) {
        BytesColumnVector text = text(name);
        StringExpr.Finder[] finders =
                Arrays.stream(bytes(parts)).map(StringExpr::compile).toArray(StringExpr.Finder[]::new);
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = selected[i];
            int position = text.start[row];
            int end = position + text.length[row];
            for (int part = 0; part < finders.length && position >= 0; part++) {
                int found = finders[part].find(text.vector[row], position, end - position);
                position = found < 0 ? -1 : found + parts[part].length();
            }
            if ((position >= 0) == occurring) {
                selected[kept++] = row;
            }
        }
        return shrink(kept);
    }

    private static boolean occursAt(byte[] bytes, int start, byte[] part) {
        for (int i = 0; i < part.length; i++) {
            if (bytes[start + i] != part[i]) {
                return false;
            }
        }
        return true;
    }

    private static byte[][] bytes(String[] texts) {
        return Arrays.stream(texts)
                .map(text -> text.getBytes(StandardCharsets.UTF_8))
                .toArray(byte[][]::new);
    }

    private OrcRows shrink(int kept) {
        count = kept;
        return this;
    }
}
