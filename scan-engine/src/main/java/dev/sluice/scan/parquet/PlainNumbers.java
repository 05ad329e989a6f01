package dev.sluice.scan.parquet;

import dev.sluice.scan.vector.Vector;
import dev.sluice.scan.vector.Words;

/** Little-endian values of 4 bytes (INT32) or 8 (INT64, and DOUBLE as its bits). */
final class PlainNumbers implements ValueDecoder {
    private final Slice input;
    private final int size;

    PlainNumbers(Slice input, int size) {
        this.input = input;
        this.size = size;
    }

    @Override
    public void read(int first, int count, Vector out, int offset) {
        input.require((long) (first + count) * size);
        byte[] bytes = input.bytes;
        long[] values = out.values;
        int start = input.position + first * size;
        if (size == Long.BYTES) {
            for (int i = 0; i < count; i++) {
                values[offset + i] = Words.getLong(bytes, start + i * Long.BYTES);
            }
        } else {
            for (int i = 0; i < count; i++) {
                values[offset + i] = Words.getInt(bytes, start + i * Integer.BYTES);
            }
        }
        long bits = 0;
        for (int row = offset; row < offset + count; row++) {
            bits |= values[row] ^ values[row] >> 63;
        }
        out.widenMagnitude(bits);
    }

    @Override
    public void pick(int[] indexes, int[] targets, int count, Vector out) {
        input.require((indexes[count - 1] + 1L) * size);
        int unused = Long.SIZE - size * Byte.SIZE;
        long bits = 0;
        for (int i = 0; i < count; i++) {
            long value = Words.getLong(input.bytes, input.position + indexes[i] * size) << unused >> unused;
            out.values[targets[i]] = value;
            bits |= value ^ value >> 63;
        }
        out.widenMagnitude(bits);
    }
}
