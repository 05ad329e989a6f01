package dev.sluice.scan.parquet;

import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.vector.Words;
import java.util.Arrays;

/**
 * The hybrid of run-length encoding and bit-packing that holds levels, dictionary ids and booleans ("Run Length Encoding
 * / Bit-Packing Hybrid" in parquet-format's Encodings.md). Values are addressed by their index in the page, and indexes
 * must not go back. Runs that hold no wanted value are stepped over.
 */
final class HybridDecoder {
    private static final int GROUP = 8;

    private final Slice input;
    private final byte[] bytes;
    private final int width;
    private final int mask;

    private int runStart;
    private int runEnd;
    private boolean packed;
    /** The repeated value, or the offset of the packed bytes. */
    private int runData;

    HybridDecoder(Slice input, int width) {
        if (width >= Integer.SIZE) {
            throw HandBackException.corrupt("a bit width is too large");
        }
        this.input = input;
        this.width = width;
        bytes = input.bytes;
        mask = (1 << width) - 1;
    }

    /** Plain booleans are one packed run without a header. */
    static HybridDecoder ofBits(Slice input) {
        HybridDecoder decoder = new HybridDecoder(input, 1);
        decoder.startPackedRun(input.remaining());
        return decoder;
    }

    /** The largest value that can come out. */
    int maxValue() {
        return mask;
    }

    /** Whether the first values all lie in one run of the given value. */
    boolean startsWithRun(int value, int count) {
        seek(0);
        return !packed && runData == value && runEnd >= count;
    }

    void read(int first, int count, int[] out, int offset) {
        int index = first;
        int end = first + count;
        while (index < end) {
            seek(index);
            int length = Math.min(end, runEnd) - index;
            int target = offset + index - first;
            if (packed) {
                unpack(index - runStart, length, out, target);
            } else {
                Arrays.fill(out, target, target + length, runData);
            }
            index += length;
        }
    }

    /** For each {@code i} below the count, puts value number {@code indexes[i]} at {@code out[targets[i]]}. */
    void pick(int[] indexes, int[] targets, int count, int[] out) {
        int i = 0;
        while (i < count) {
            seek(indexes[i]);
            int end = runEnd;
            if (packed) {
                for (; i < count && indexes[i] < end; i++) {
                    out[targets[i]] = packedValue(indexes[i] - runStart);
                }
            } else {
                for (; i < count && indexes[i] < end; i++) {
                    out[targets[i]] = runData;
                }
            }
        }
    }

    /** Sets the bit of each of the first values that equals the given one. The array has a word to spare. */
    void markEqual(int value, int count, long[] bits) {
        for (int index = 0; index < count; ) {
            seek(index);
            int end = Math.min(count, runEnd);
            if (!packed || (width == 1 && value == 1)) {
                for (; index < end && (packed || runData == value); index += Long.SIZE) {
                    long word = packed ? Words.getLong(bytes, runData + (index - runStart) / Byte.SIZE) : -1;
                    word &= -1L >>> Math.max(0, Long.SIZE - (end - index));
                    bits[index >>> 6] |= word << index;
                    bits[(index >>> 6) + 1] |= word >>> 1 >>> ~index;
                    index = Math.min(index, end - Long.SIZE);
                }
            } else {
                for (; index < end; index++) {
                    bits[index >>> 6] |= (packedValue(index - runStart) == value ? 1L : 0L) << index;
                }
            }
            index = end;
        }
    }

    private void seek(int index) {
        while (index >= runEnd) {
            int header = input.readVarInt();
            runStart = runEnd;
            if ((header & 1) == 1) {
                startPackedRun(header >>> 1);
            } else {
                packed = false;
                runData = Words.getInt(bytes, input.take((width + 7) / Byte.SIZE)) & mask;
                endRunAfter(header >>> 1);
            }
        }
    }

    /** Some writers leave out the padding of a page's last run. */
    private void startPackedRun(int groups) {
        long size = Math.min((long) groups * width, input.remaining());
        packed = true;
        runData = input.take(size);
        endRunAfter(width == 0 ? (long) groups * GROUP : size * Byte.SIZE / width);
    }

    private void endRunAfter(long count) {
        runEnd = (int) Math.min(runStart + count, Integer.MAX_VALUE);
    }

    private int packedValue(int index) {
        long bit = (long) index * width;
        return (int) (Words.getLong(bytes, runData + (int) (bit >>> 3)) >>> (bit & 7)) & mask;
    }

    private void unpack(int first, int count, int[] out, int offset) {
        int head = width > Short.SIZE ? count : Math.min(count, -first & (GROUP - 1));
        for (int i = 0; i < head; i++) {
            out[offset + i] = packedValue(first + i);
        }
        int groups = (count - head) / GROUP;
        unpackGroups(bytes, runData + (first + head) / GROUP * width, width, groups, out, offset + head);
        for (int i = head + groups * GROUP; i < count; i++) {
            out[offset + i] = packedValue(first + i);
        }
    }

    /** Up to 16 bits, four values fit one load: the second four start at most 4 bits into a byte, and then are odd in width. */
    private static void unpackGroups(byte[] bytes, int start, int width, int groups, int[] out, int offset) {
        int mask = (1 << width) - 1;
        int halfBytes = width >>> 1;
        int halfBits = (width & 1) << 2;
        int position = start;
        // Always shifting by the same count spares the processor a move into its one register for counts.
        for (int target = offset; target < offset + groups * GROUP; target += GROUP) {
            long word = Words.getLong(bytes, position);
            out[target] = (int) word & mask;
            out[target + 1] = (int) (word >>>= width) & mask;
            out[target + 2] = (int) (word >>>= width) & mask;
            out[target + 3] = (int) (word >>>= width) & mask;
            word = width <= Byte.SIZE ? word >>> width : Words.getLong(bytes, position + halfBytes) >>> halfBits;
            out[target + 4] = (int) word & mask;
            out[target + 5] = (int) (word >>>= width) & mask;
            out[target + 6] = (int) (word >>>= width) & mask;
            out[target + 7] = (int) (word >>> width) & mask;
            position += width;
        }
    }
}
