package dev.sluice.protocol.batch;

import com.google.protobuf.ByteString;
import io.airlift.compress.lz4.Lz4Compressor;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Encodes batches. After {@link #begin}, each column is one call of {@link #nulls} and one of the methods for values,
 * which get only the values of the rows that are not null. Reusable, and not thread-safe.
 */
public final class BatchWriter {
    private static final int MIN_COMPRESSED_BYTES = 256;

    private final PackedLongs packer = new PackedLongs();
    private final Lz4Compressor compressor = new Lz4Compressor();
    private ByteBuffer out = ByteBuffer.allocate(4096).order(ByteOrder.LITTLE_ENDIAN);
    private int rows;

    public void begin(int rowCount, int columnCount) {
        rows = rowCount;
        ((Buffer) out).clear();
        out.putInt(rowCount).putInt(columnCount);
    }

    /** The flags are 1 for a null row and 0 for any other. They are not read if no row is null. */
    public void nulls(long[] flags, int nullCount) {
        tag(nullCount == 0 ? Layout.NO_NULLS : Layout.HAS_NULLS);
        if (nullCount > 0) {
            pack(flags, rows);
        }
    }

    /** Booleans, integers, dates, unscaled decimals, and the bits of doubles. */
    public void numbers(long[] values, int count) {
        tag(Layout.NUMBERS);
        pack(values, count);
    }

    /** Unscaled decimals as the two halves of a 128-bit two's complement number. */
    public void wideNumbers(long[] lows, long[] highs, int count) {
        tag(Layout.WIDE_NUMBERS);
        pack(lows, count);
        pack(highs, count);
    }

    /** The values lie end to end in the first {@code size} bytes. */
    public void text(long[] lengths, int count, byte[] bytes, int size) {
        int tagPosition = out.position();
        tag(Layout.TEXT);
        pack(lengths, count);
        int bound = compressor.maxCompressedLength(size);
        reserve(Integer.BYTES + bound);
        if (size >= MIN_COMPRESSED_BYTES) {
            int start = out.position() + Integer.BYTES;
            int compressed = compressor.compress(bytes, 0, size, out.array(), start, bound);
            if (compressed < size - size / 8) {
                out.put(tagPosition, Layout.COMPRESSED_TEXT).putInt(compressed);
                ((Buffer) out).position(start + compressed);
                return;
            }
        }
        out.put(bytes, 0, size);
    }

    /** The entries follow, as numbers or text, and then {@link #ids}. */
    public void dictionary(int entryCount) {
        tag(Layout.DICTIONARY);
        out.putInt(entryCount);
    }

    public void ids(long[] ids, int count) {
        pack(ids, count);
    }

    public ByteString finish() {
        return ByteString.copyFrom(out.array(), 0, out.position());
    }

    private void tag(byte tag) {
        reserve(1 + Integer.BYTES);
        out.put(tag);
    }

    private void pack(long[] values, int count) {
        reserve(PackedLongs.maxBytes(count));
        packer.write(values, count, out);
    }

    private void reserve(int bytes) {
        if (out.remaining() < bytes) {
            int capacity = Math.max(out.position() + bytes, 2 * out.capacity());
            out = ByteBuffer.allocate(capacity).order(ByteOrder.LITTLE_ENDIAN).put(out.array(), 0, out.position());
        }
    }
}
