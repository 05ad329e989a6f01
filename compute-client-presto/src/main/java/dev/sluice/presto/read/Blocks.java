package dev.sluice.presto.read;

import static com.facebook.presto.common.type.RealType.REAL;
import static com.facebook.presto.common.type.TimestampType.TIMESTAMP;

import com.facebook.presto.common.block.Block;
import com.facebook.presto.common.block.ByteArrayBlock;
import com.facebook.presto.common.block.Int128ArrayBlock;
import com.facebook.presto.common.block.IntArrayBlock;
import com.facebook.presto.common.block.LongArrayBlock;
import com.facebook.presto.common.block.ShortArrayBlock;
import com.facebook.presto.common.block.VariableWidthBlock;
import com.facebook.presto.common.type.Decimals;
import com.facebook.presto.common.type.FixedWidthType;
import com.facebook.presto.common.type.Type;
import dev.sluice.presto.translate.PrestoTypes;
import dev.sluice.protocol.batch.BatchColumn;
import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import java.util.Optional;

/** Copies a column of a batch into the block that Presto's readers would make for its type. */
final class Blocks {
    private Blocks() {}

    static Block of(BatchColumn column, int rows, Type type) {
        Optional<boolean[]> nulls = nulls(column, rows);
        if (!(type instanceof FixedWidthType)) {
            return text(column, rows, nulls);
        }
        switch (((FixedWidthType) type).getFixedSize()) {
            case Byte.BYTES:
                byte[] bytes = new byte[rows];
                for (int row = 0; row < rows; row++) {
                    bytes[row] = (byte) column.getLong(row);
                }
                return new ByteArrayBlock(rows, nulls, bytes);
            case Short.BYTES:
                short[] shorts = new short[rows];
                for (int row = 0; row < rows; row++) {
                    shorts[row] = (short) column.getLong(row);
                }
                return new ShortArrayBlock(rows, nulls, shorts);
            case Integer.BYTES:
                return new IntArrayBlock(rows, nulls, integers(column, rows, type.equals(REAL)));
            case Long.BYTES:
                return new LongArrayBlock(rows, nulls, longs(column, rows, type.equals(TIMESTAMP)));
            default:
                return new Int128ArrayBlock(rows, nulls, longDecimals(column, rows));
        }
    }

    private static Optional<boolean[]> nulls(BatchColumn column, int rows) {
        if (!column.hasNulls()) {
            return Optional.empty();
        }
        boolean[] nulls = new boolean[rows];
        for (int row = 0; row < rows; row++) {
            nulls[row] = column.isNull(row);
        }
        return Optional.of(nulls);
    }

    private static int[] integers(BatchColumn column, int rows, boolean isReal) {
        int[] values = new int[rows];
        for (int row = 0; row < rows; row++) {
            values[row] = isReal ? Float.floatToRawIntBits((float) column.getDouble(row)) : (int) column.getLong(row);
        }
        return values;
    }

    /** Both sides hold a double as its bits. */
    private static long[] longs(BatchColumn column, int rows, boolean isTimestamp) {
        long[] values = new long[rows];
        for (int row = 0; row < rows; row++) {
            values[row] = isTimestamp ? column.getLong(row) / PrestoTypes.MICROS_PER_MILLI : column.getLong(row);
        }
        return values;
    }

    /** Presto holds the magnitude, low half first, and the sign in the highest bit. */
    private static long[] longDecimals(BatchColumn column, int rows) {
        long[] halves = new long[2 * rows];
        for (int row = 0; row < rows; row++) {
            if (column.fitsLong(row)) {
                halves[2 * row] = Math.abs(column.getLong(row));
                halves[2 * row + 1] = column.getLong(row) & Long.MIN_VALUE;
            } else if (!column.isNull(row)) {
                Slice wide = Decimals.encodeUnscaledValue(column.getBigInteger(row));
                halves[2 * row] = wide.getLong(0);
                halves[2 * row + 1] = wide.getLong(Long.BYTES);
            }
        }
        return halves;
    }

    private static Block text(BatchColumn column, int rows, Optional<boolean[]> nulls) {
        int[] offsets = new int[rows + 1];
        for (int row = 0; row < rows; row++) {
            offsets[row + 1] = Math.addExact(offsets[row], column.isNull(row) ? 0 : column.textLength(row));
        }
        byte[] bytes = new byte[offsets[rows]];
        for (int row = 0; row < rows; row++) {
            if (!column.isNull(row)) {
                System.arraycopy(
                        column.textBytes(), column.textStart(row), bytes, offsets[row], column.textLength(row));
            }
        }
        return new VariableWidthBlock(rows, Slices.wrappedBuffer(bytes), offsets, nulls);
    }
}
