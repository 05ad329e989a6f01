package dev.sluice.protocol.batch;

import java.nio.Buffer;
import java.nio.ByteBuffer;

/** The {@code packed} production of {@link Layout}: a frame of reference over the values or over their differences. */
final class PackedLongs {
    private static final int HEADER_BYTES = 2 + 3 * Long.BYTES;

    /** Holds differences, then distances from the base, then packed words, each over the last. */
    private long[] offsets = new long[0];

    static int maxBytes(int count) {
        return HEADER_BYTES + count * Long.BYTES;
    }

    void write(long[] values, int count, ByteBuffer out) {
        if (offsets.length <= count) {
            offsets = new long[count + 1];
        }
        if (count < 2 || !isAscending(values, count)) {
            out.put(Layout.FRAME);
            writeFrame(values, count, out);
            return;
        }
        long[] differences = offsets;
        for (int i = 1; i < count; i++) {
            differences[i - 1] = values[i] - values[i - 1];
        }
        out.put(Layout.DELTAS).putLong(values[0]);
        writeFrame(differences, count - 1, out);
    }

    static void read(ByteBuffer in, long[] values, int count) {
        read(in, values, count, true);
    }

    /** Values that are not wanted are only checked to be there. */
    static void read(ByteBuffer in, long[] values, int count, boolean wanted) {
        byte kind = in.get();
        if (kind == Layout.FRAME) {
            readFrame(in, values, 0, count, wanted);
        } else if (kind == Layout.DELTAS && count > 0) {
            values[0] = in.getLong();
            readFrame(in, values, 1, count, wanted);
            for (int i = 1; wanted && i < count; i++) {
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

    private void writeFrame(long[] values, int count, ByteBuffer out) {
        long base = count == 0 ? 0 : values[0];
        long top = base;
        for (int i = 1; i < count; i++) {
            base = Math.min(base, values[i]);
            top = Math.max(top, values[i]);
        }
        long range = top - base;
        long step = range > 0 ? commonStep(values, count, base, range) : commonPowerOfTwo(values, count, base);
        int shift = Long.numberOfTrailingZeros(step);
        long inverse = inverse(step >>> shift);
        int width = Long.SIZE - Long.numberOfLeadingZeros((range >>> shift) * inverse);
        out.put((byte) width).putLong(base).putLong(step);
        if (width == 0) {
            return;
        }
        long[] words = offsets;
        for (int i = 0; i < count; i++) {
            words[i] = values[i] - base;
        }
        for (int i = 0; step != 1 && i < count; i++) {
            words[i] = (words[i] >>> shift) * inverse;
        }
        int wordCount = pack(words, count, width);
        out.asLongBuffer().put(words, 0, wordCount);
        ((Buffer) out).position(out.position() + wordCount * Long.BYTES);
    }

    /** Packs numbers where they lie, and returns how many words they fill. The array has one to spare. */
    private static int pack(long[] words, int count, int width) {
        int left = count;
        int joinedWidth = width;
        // Joining neighbours has no branch, and halves the work of the loop that has one.
        for (; joinedWidth <= Integer.SIZE; joinedWidth *= 2) {
            words[left] = 0;
            left = (left + 1) / 2;
            for (int i = 0; i < left; i++) {
                words[i] = words[2 * i] | words[2 * i + 1] << joinedWidth;
            }
        }
        int full = 0;
        long word = 0;
        int used = 0;
        for (int i = 0; i < left; i++) {
            long bits = words[i];
            word |= bits << used;
            used += joinedWidth;
            if (used >= Long.SIZE) {
                words[full++] = word;
                used -= Long.SIZE;
                word = bits >>> 1 >>> (joinedWidth - used - 1);
            }
        }
        words[full] = word;
        return wordsFor(count, width);
    }

    private static int wordsFor(int count, int width) {
        return (int) (((long) count * width + Long.SIZE - 1) / Long.SIZE);
    }

    /** The greatest common divisor of the offsets. Whole amounts in a decimal column save several bits by it. */
    private static long commonStep(long[] values, int count, long base, long range) {
        long step = range;
        int i = 0;
        while (step > 1 && (i = nextIndivisible(values, i, count, base, step)) < count) {
            for (long rest = (values[i] - base) % step; rest != 0; ) {
                long next = step % rest;
                step = rest;
                rest = next;
            }
        }
        return step;
    }

    /** Multiplying by the inverse takes the multiples of an odd number, and only those, to the small numbers. */
    private static int nextIndivisible(long[] values, int from, int count, long base, long step) {
        int shift = Long.numberOfTrailingZeros(step);
        long inverse = inverse(step >>> shift);
        long greatestQuotient = Long.MAX_VALUE / step;
        for (int i = from; i < count; i++) {
            long quotient = Long.rotateRight((values[i] - base) * inverse, shift);
            if (quotient < 0 || quotient > greatestQuotient) {
                return i;
            }
        }
        return count;
    }

    /** Modulo 2^64, by Newton's method: an odd number is its own inverse in three bits, and each round doubles those. */
    private static long inverse(long odd) {
        long inverse = odd;
        for (int round = 0; round < 5; round++) {
            inverse *= 2 - odd * inverse;
        }
        return inverse;
    }

    /** For offsets too large for signed division. The bits of a widened float end in many zeros. */
    private static long commonPowerOfTwo(long[] values, int count, long base) {
        long bits = 0;
        for (int i = 0; i < count; i++) {
            bits |= values[i] - base;
        }
        return bits == 0 ? 1 : Long.lowestOneBit(bits);
    }

    private static void readFrame(ByteBuffer in, long[] values, int from, int to, boolean wanted) {
        int width = in.get();
        if (width < 0 || width > Long.SIZE) {
            throw new MalformedBatchException("bit width " + width);
        }
        long base = in.getLong();
        long step = in.getLong();
        int words = wordsFor(to - from, width);
        if (words > in.remaining() / Long.BYTES) {
            throw new MalformedBatchException("packed numbers are cut short");
        }
        if (wanted) {
            in.asLongBuffer().get(values, from, words);
            unpack(values, from, to, width, base, step);
        }
        ((Buffer) in).position(in.position() + words * Long.BYTES);
    }

    /** Unpacks numbers where their words lie. Going backwards, none overwrites a word that an earlier one needs. */
    private static void unpack(long[] values, int from, int to, int width, long base, long step) {
        long mask = width == 0 ? 0 : -1L >>> (Long.SIZE - width);
        for (int i = to - 1; i >= from; i--) {
            int bit = (i - from) * width;
            int word = from + (bit >>> 6);
            long bits = values[word] >>> bit | values[Math.min(word + 1, i)] << 1 << ~bit;
            values[i] = base + step * (bits & mask);
        }
    }
}
