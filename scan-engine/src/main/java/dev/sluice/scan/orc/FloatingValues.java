package dev.sluice.scan.orc;

import dev.sluice.scan.vector.Vector;
import dev.sluice.scan.vector.Words;

/** Little-endian IEEE 754 numbers of 4 or 8 bytes. */
final class FloatingValues implements ValueDecoder {
    private final StreamInput input;
    private final int size;

    FloatingValues(StreamInput input, int size) {
        this.input = input;
        this.size = size;
    }

    @Override
    public void read(int count, Vector out, int offset) {
        int start = input.take(count * size);
        byte[] bytes = input.bytes;
        long[] values = out.values;
        if (size == Double.BYTES) {
            for (int i = 0; i < count; i++) {
                values[offset + i] = Words.getLong(bytes, start + i * Double.BYTES);
            }
        } else {
            for (int i = 0; i < count; i++) {
                float value = Float.intBitsToFloat(Words.getInt(bytes, start + i * Float.BYTES));
                values[offset + i] = Double.doubleToRawLongBits(value);
            }
        }
        out.widenMagnitude(Long.MAX_VALUE);
    }

    @Override
    public void skip(long count) {
        input.skip(Math.min(count, Long.MAX_VALUE / Double.BYTES) * size);
    }

    @Override
    public void seek(Positions positions) {
        input.seek(positions);
    }
}
