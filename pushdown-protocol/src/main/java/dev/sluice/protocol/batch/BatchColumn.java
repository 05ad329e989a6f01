package dev.sluice.protocol.batch;

import dev.sluice.protocol.Limits;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;
import io.airlift.compress.lz4.Lz4Decompressor;
import java.math.BigInteger;
import java.nio.ByteBuffer;

/** One decoded column. What the getters return for a null row is undefined. */
public final class BatchColumn {
    private final Type type;
    private boolean hasNulls;
    private boolean wide;
    private long[] nullFlags = new long[0];
    /** For text, the start in {@link #bytes} in the upper half and the length in the lower. */
    private long[] values = new long[0];

    private long[] highs = new long[0];
    private long[] entries = new long[0];
    private byte[] bytes = new byte[0];
    private byte[] compressed = new byte[0];

    BatchColumn(Type type) {
        this.type = type;
    }

    public boolean hasNulls() {
        return hasNulls;
    }

    public boolean isNull(int row) {
        return hasNulls && nullFlags[row] != 0;
    }

    /** A boolean (0 or 1), integer or date, or an unscaled decimal for which {@link #fitsLong} holds. */
    public long getLong(int row) {
        return values[row];
    }

    public double getDouble(int row) {
        return Double.longBitsToDouble(values[row]);
    }

    public boolean fitsLong(int row) {
        return !wide || highs[row] == values[row] >> 63;
    }

    /** An unscaled decimal of any size. */
    public BigInteger getBigInteger(int row) {
        if (fitsLong(row)) {
            return BigInteger.valueOf(values[row]);
        }
        return new BigInteger(ByteBuffer.allocate(2 * Long.BYTES)
                .putLong(highs[row])
                .putLong(values[row])
                .array());
    }

    /** The array that holds this batch's text. The next batch overwrites it. */
    public byte[] textBytes() {
        return bytes;
    }

    public int textStart(int row) {
        return (int) (values[row] >>> Integer.SIZE);
    }

    public int textLength(int row) {
        return (int) values[row];
    }

    /** Unless they are wanted, numbers that any bits would be valid for are left packed. */
    void read(ByteBuffer in, int rows, boolean wanted) {
        values = atLeast(values, rows);
        hasNulls = in.get() != Layout.NO_NULLS;
        wide = false;
        int count = hasNulls ? readNullFlags(in, rows) : rows;
        byte kind = in.get();
        if (kind == Layout.DICTIONARY) {
            readDictionary(in, count);
        } else if (kind == Layout.WIDE_NUMBERS && Types.isDecimal(type)) {
            wide = true;
            highs = atLeast(highs, rows);
            PackedLongs.read(in, values, count, wanted);
            PackedLongs.read(in, highs, count, wanted);
            spread(highs, count, rows);
        } else {
            readValues(in, kind, values, count, wanted);
        }
        spread(values, count, rows);
    }

    private int readNullFlags(ByteBuffer in, int rows) {
        nullFlags = atLeast(nullFlags, rows);
        PackedLongs.read(in, nullFlags, rows);
        int present = 0;
        for (int row = 0; row < rows; row++) {
            present += nullFlags[row] == 0 ? 1 : 0;
        }
        return present;
    }

    private void readDictionary(ByteBuffer in, int count) {
        int entryCount = in.getInt();
        if (entryCount < 0 || entryCount > count) {
            throw new MalformedBatchException("more dictionary entries than values");
        }
        entries = atLeast(entries, entryCount);
        readValues(in, in.get(), entries, entryCount, true);
        PackedLongs.read(in, values, count);
        for (int i = 0; i < count; i++) {
            if (values[i] < 0 || values[i] >= entryCount) {
                throw new MalformedBatchException("id outside the dictionary");
            }
            values[i] = entries[(int) values[i]];
        }
    }

    private void readValues(ByteBuffer in, byte kind, long[] target, int count, boolean wanted) {
        boolean text = kind == Layout.TEXT || kind == Layout.COMPRESSED_TEXT;
        if (Types.isText(type) ? !text : kind != Layout.NUMBERS) {
            throw new MalformedBatchException("encoding " + kind + " for a column of " + type.getKind());
        }
        PackedLongs.read(in, target, count, wanted || text);
        if (text) {
            readText(in, kind == Layout.COMPRESSED_TEXT, addStarts(target, count));
        }
    }

    private static int addStarts(long[] lengths, int count) {
        long size = 0;
        for (int i = 0; i < count; i++) {
            long length = lengths[i];
            if (length < 0 || length > Limits.MAX_BATCH_BYTES - size) {
                throw new MalformedBatchException("text longer than a batch may be");
            }
            lengths[i] |= size << Integer.SIZE;
            size += length;
        }
        return (int) size;
    }

    private void readText(ByteBuffer in, boolean isCompressed, int size) {
        bytes = atLeast(bytes, size);
        if (!isCompressed) {
            in.get(bytes, 0, size);
            return;
        }
        int compressedSize = in.getInt();
        if (compressedSize < 0 || compressedSize > in.remaining()) {
            throw new MalformedBatchException("compressed text is cut short");
        }
        compressed = atLeast(compressed, compressedSize);
        in.get(compressed, 0, compressedSize);
        if (new Lz4Decompressor().decompress(compressed, 0, compressedSize, bytes, 0, size) != size) {
            throw new MalformedBatchException("text shorter than its lengths");
        }
    }

    /** Moves the first {@code count} values out to the rows that are not null. */
    private void spread(long[] target, int count, int rows) {
        int next = count;
        for (int row = rows - 1; row >= next; row--) {
            target[row] = nullFlags[row] == 0 ? target[--next] : 0;
        }
    }

    private static long[] atLeast(long[] array, int length) {
        return array.length >= length ? array : new long[length];
    }

    private static byte[] atLeast(byte[] array, int length) {
        return array.length >= length ? array : new byte[length + length / 4];
    }
}
