package dev.sluice.bench.scan.orc;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.jspecify.annotations.Nullable;

/** Copies the surviving rows out of the reader's batches, which it reuses, into plain arrays. */
public final class OrcCopy implements OrcProgram.Sink {
    private record Batch(int rows, List<IntFunction<@Nullable Object>> columns) {}

    private final List<String> names;
    private final List<Batch> batches = new ArrayList<>();

    public OrcCopy(List<String> names) {
        this.names = names;
    }

    @Override
    public void add(OrcRows rows) {
        batches.add(new Batch(
                rows.count,
                names.stream()
                        .map(name -> copy(rows.column(name), rows.selected, rows.count))
                        .toList()));
    }

    @Override
    public void forEachRow(Consumer<List<?>> action) {
        for (Batch batch : batches) {
            for (int index = 0; index < batch.rows(); index++) {
                int row = index;
                action.accept(batch.columns().stream()
                        .map(column -> column.apply(row))
                        .toList());
            }
        }
    }

    private static IntFunction<@Nullable Object> copy(ColumnVector vector, int[] selected, int count) {
        IntFunction<@Nullable Object> values = copyValues(vector, selected, count);
        if (vector.noNulls) {
            return values;
        }
        boolean[] nulls = new boolean[count];
        for (int i = 0; i < count; i++) {
            nulls[i] = vector.isNull[selected[i]];
        }
        return row -> nulls[row] ? null : values.apply(row);
    }

    private static IntFunction<@Nullable Object> copyValues(ColumnVector vector, int[] selected, int count) {
        if (vector instanceof LongColumnVector numbers) {
            long[] values = new long[count];
            for (int i = 0; i < count; i++) {
                values[i] = numbers.vector[selected[i]];
            }
            return row -> values[row];
        }
        if (vector instanceof DoubleColumnVector numbers) {
            double[] values = new double[count];
            for (int i = 0; i < count; i++) {
                values[i] = numbers.vector[selected[i]];
            }
            return row -> values[row];
        }
        BytesColumnVector text = (BytesColumnVector) vector;
        int[] starts = new int[count + 1];
        for (int i = 0; i < count; i++) {
            starts[i + 1] = starts[i] + (text.noNulls || !text.isNull[selected[i]] ? text.length[selected[i]] : 0);
        }
        byte[] bytes = new byte[starts[count]];
        for (int i = 0; i < count; i++) {
            if (starts[i + 1] > starts[i]) {
                System.arraycopy(
                        text.vector[selected[i]], text.start[selected[i]], bytes, starts[i], starts[i + 1] - starts[i]);
            }
        }
        return row -> new String(bytes, starts[row], starts[row + 1] - starts[row], StandardCharsets.UTF_8);
    }
}
