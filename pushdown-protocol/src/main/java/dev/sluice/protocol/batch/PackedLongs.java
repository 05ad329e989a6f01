package dev.sluice.protocol.batch;

import java.nio.ByteBuffer;

/** The {@code packed} production of {@link Layout}: a frame of reference over the values or over their differences. */
final class PackedLongs {
    private static final int HEADER_BYTES = 2 + 3 * Long.BYTES;

    private long[] differences = new long[0];

    static int maxBytes(int count) {
        return HEADER_BYTES + count * Long.BYTES;
    }

    void write(long[] values, int count, ByteBuffer out) {
        if (count < 2 || !isAscending(values, count)) {
            out.put(Layout.FRAME);
            writeFrame(values, count, out);
            return;
        }
        if (differences.length < count) {
            differences = new long[count];
        }
        for (int i = 1; i < count; i++) {
            differences[i - 1] = values[i] - values[i - 1];
        }
        out.put(Layout.DELTAS).putLong(values[0]);
        writeFrame(differences, count - 1, out);
    }

    static void read(ByteBuffer in, long[] values, int count) {
        byte kind = in.get();
        if (kind == Layout.FRAME) {
            readFrame(in, values, 0, count);
        } else if (kind == Layout.DELTAS && count > 0) {
            values[0] = in.getLong();
            readFrame(in, values, 1, count);
            for (int i = 1; i < count; i++) {
                values[i] += values[i - 1];
            }
        } else {
            throw new MalformedBatchException("unknown packing " + kind);
        }
    }

    private static boolean isAscending(long[] values, int count) {
        for (int i = 1; i < count; i++) {
            if (values[i] < values[i - 1]) {
                return false;
            }
        }
        return true;
    }

    private static void writeFrame(long[] values, int count, ByteBuffer out) {
        long base = count == 0 ? 0 : values[0];
        long top = base;
        for (int i = 1; i < count; i++) {
            base = Math.min(base, values[i]);
            top = Math.max(top, values[i]);
        }
        long range = top - base;
        long step = range > 0 ? commonStep(values, count, base, range) : commonPowerOfTwo(values, count, base);
        boolean divides = Long.bitCount(step) > 1;
        int shift = Long.numberOfTrailingZeros(step);
        int width = Long.SIZE - Long.numberOfLeadingZeros(divides ? range / step : range >>> shift);
        out.put((byte) width).putLong(base).putLong(step);
        if (width == 0) {
            return;
        }
        long word = 0;
        int used = 0;
        for (int i = 0; i < count; i++) {
            long bits = divides ? (values[i] - base) / step : (values[i] - base) >>> shift;
            word |= bits << used;
            used += width;
            if (used >= Long.SIZE) {
                out.putLong(word);
                used -= Long.SIZE;
                word = used == 0 ? 0 : bits >>> (width - used);
            }
        }
        if (used > 0) {
            out.putLong(word);
        }
    }

    /** The greatest common divisor of the offsets. Whole amounts in a decimal column save several bits by it. */
    private static long commonStep(long[] values, int count, long base, long range) {
        long step = range;
        for (int i = 0; i < count && step > 1; i++) {
            long rest = (values[i] - base) % step;
            while (rest != 0) {
                long next = step % rest;
                step = rest;
                rest = next;
            }
        }
        return step;
    }

    /** For offsets too large for signed division. The bits of a widened float end in many zeros. */
    private static long commonPowerOfTwo(long[] values, int count, long base) {
        long bits = 0;
        for (int i = 0; i < count; i++) {
            bits |= values[i] - base;
        }
        return bits == 0 ? 1 : Long.lowestOneBit(bits);
    }

    private static void readFrame(ByteBuffer in, long[] values, int from, int to) {
        int width = in.get();
        if (width < 0 || width > Long.SIZE) {
            throw new MalformedBatchException("bit width " + width);
        }
        long base = in.getLong();
        long step = in.getLong();
        long mask = width == 0 ? 0 : -1L >>> (Long.SIZE - width);
        long word = 0;
        int left = 0;
        for (int i = from; i < to; i++) {
            long bits = word;
            int taken = width;
            if (left < width) {
                word = in.getLong();
                bits |= word << left;
                taken -= left;
                left = Long.SIZE;
            }
            left -= taken;
            word = left == 0 ? 0 : word >>> taken;
            values[i] = base + step * (bits & mask);
        }
    }
}
