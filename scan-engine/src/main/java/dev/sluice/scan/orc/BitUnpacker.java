package dev.sluice.scan.orc;

import dev.sluice.scan.vector.Words;

/** Big-endian numbers of one width, end to end. A width over 56 bits must be 64. */
final class BitUnpacker {
    /** Up to this width, four numbers lie within one loaded word. */
    private static final int NARROW_BITS = 16;

    private BitUnpacker() {}

    /**
     * May write three numbers more than the count.
     *
     * @param signBit 1 for zigzag numbers, else 0
     */
    static void unpack(byte[] bytes, int start, int width, int count, int signBit, long[] target, int offset) {
        if (width == Short.SIZE) {
            unpackNarrow(bytes, start, Short.SIZE, count, target, offset);
        } else if (width < NARROW_BITS) {
            unpackNarrow(bytes, start, width, count, target, offset);
        } else {
            for (int i = 0; i < count; i++) {
                target[offset + i] = get(bytes, start, width, i);
            }
        }
        if (signBit == 1) {
            fromZigZag(target, offset, offset + count);
        }
    }

    /** As a loop of its own, this is vectorized. */
    static void fromZigZag(long[] values, int from, int to) {
        for (int i = from; i < to; i++) {
            values[i] = Words.fromZigZag(values[i]);
        }
    }

    static long get(byte[] bytes, int start, int width, int index) {
        return wordAt(bytes, start, index * width) >>> (Long.SIZE - width);
    }

    private static void unpackNarrow(byte[] bytes, int start, int width, int count, long[] target, int offset) {
        int unused = Long.SIZE - width;
        for (int i = 0; i < count; i += 4) {
            long word = wordAt(bytes, start, i * width);
            target[offset + i] = word >>> unused;
            target[offset + i + 1] = word << width >>> unused;
            target[offset + i + 2] = word << (2 * width) >>> unused;
            target[offset + i + 3] = word << (3 * width) >>> unused;
        }
    }

    private static long wordAt(byte[] bytes, int start, int bit) {
        return Long.reverseBytes(Words.getLong(bytes, start + (bit >>> 3))) << (bit & 7);
    }
}
