package dev.sluice.scan.orc;

import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.vector.Words;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The top two bits of a run choose among four encodings. All but the short repeat go on with a width code of 5 bits and
 * the length less one in 9. Packed numbers are big-endian, and each list of them is padded to whole bytes.
 */
final class IntegerRunsV2 extends Runs {
    private static final int SHORT_REPEAT = 0;
    private static final int DIRECT = 1;
    private static final int PATCHED_BASE = 2;
    private static final int MAX_SHORT_REPEAT = 10;
    /** Up to this width, four packed numbers lie within one loaded word. */
    private static final int NARROW_BITS = 16;

    private static final int[] WIDTHS = IntStream.concat(
                    IntStream.rangeClosed(1, 24), IntStream.of(26, 28, 30, 32, 40, 48, 56, 64))
            .toArray();

    private final boolean signed;
    /** A run has at most 31, and unpacking rounds up to four. */
    private final long[] patches = new long[32];

    IntegerRunsV2(StreamInput input, boolean signed, MemoryAccount memory) {
        super(input, memory);
        this.signed = signed;
    }

    @Override
    int readRun(int offset, long unwanted) {
        int header = input.readByte();
        int encoding = header >>> 6;
        if (encoding == SHORT_REPEAT) {
            long value = decodeSign(input.readBigEndian((header >>> 3) + 1));
            for (int i = 0; i < MAX_SHORT_REPEAT; i++) {
                values[offset + i] = value;
            }
            return (header & 7) + 3;
        }
        int widthCode = header >>> 1 & 31;
        int length = ((header & 1) << 8 | input.readByte()) + 1;
        boolean wanted = length > unwanted;
        if (encoding == DIRECT) {
            unpack(WIDTHS[widthCode], length, values, offset, wanted, signed);
        } else if (encoding == PATCHED_BASE) {
            readPatched(WIDTHS[widthCode], length, offset, wanted);
        } else {
            readDeltas(widthCode, length, offset, wanted);
        }
        return length;
    }

    /** A base, distances from it, then patches that each hold a gap and the upper bits of the distance there. */
    private void readPatched(int width, int length, int offset, boolean wanted) {
        int sizes = (int) input.readBigEndian(2);
        int baseBytes = (sizes >>> 13) + 1;
        int patchWidth = WIDTHS[sizes >>> 8 & 31];
        int entryWidth = patchWidth + (sizes >>> 5 & 7) + 1;
        int patchCount = sizes & 31;
        check(entryWidth <= Long.SIZE && patchCount > 0);
        long signAndSize = input.readBigEndian(baseBytes);
        long sign = 1L << (Byte.SIZE * baseBytes - 1);
        long base = (signAndSize & sign) == 0 ? signAndSize : -(signAndSize ^ sign);
        unpack(width, length, values, offset, wanted, false);
        int code = Arrays.binarySearch(WIDTHS, entryWidth);
        unpack(WIDTHS[code >= 0 ? code : -code - 1], patchCount, patches, 0, wanted, false);
        if (!wanted) {
            return;
        }
        long patched = 0;
        for (int i = 0; i < patchCount; i++) {
            patched += patches[i] >>> patchWidth;
            check(patched < length);
            values[offset + (int) patched] |= (patches[i] & ((1L << patchWidth) - 1)) << width;
        }
        for (int i = offset; i < offset + length; i++) {
            values[i] += base;
        }
    }

    /** A first value and a step. Unless the width code is 0, the sizes of the other steps follow, all of one sign. */
    private void readDeltas(int widthCode, int length, int offset, boolean wanted) {
        long first = decodeSign(input.readVarint());
        long step = StreamInput.fromZigZag(input.readVarint());
        if (widthCode == 0) {
            fillSequence(offset, wanted ? length : 0, first, step);
            return;
        }
        check(length >= 2);
        unpack(WIDTHS[widthCode], length - 2, values, offset + 2, wanted, false);
        if (wanted) {
            long direction = step < 0 ? -1 : 1;
            long value = first + step;
            values[offset] = first;
            values[offset + 1] = value;
            for (int i = offset + 2; i < offset + length; i++) {
                value += direction * values[i];
                values[i] = value;
            }
        }
    }

    private void unpack(int width, int count, long[] target, int offset, boolean wanted, boolean zigZag) {
        int start = input.take((count * width + 7) >>> 3);
        if (!wanted) {
            return;
        }
        byte[] bytes = input.bytes;
        int unused = Long.SIZE - width;
        // With 0, the zigzag formula leaves a number as it is.
        int signBit = zigZag ? 1 : 0;
        if (width <= NARROW_BITS) {
            for (int i = 0; i < count; i += 4) {
                long word = wordAt(bytes, start, i * width);
                target[offset + i] = decodeSign(word >>> unused, signBit);
                target[offset + i + 1] = decodeSign(word << width >>> unused, signBit);
                target[offset + i + 2] = decodeSign(word << (2 * width) >>> unused, signBit);
                target[offset + i + 3] = decodeSign(word << (3 * width) >>> unused, signBit);
            }
        } else {
            for (int i = 0; i < count; i++) {
                target[offset + i] = decodeSign(wordAt(bytes, start, i * width) >>> unused, signBit);
            }
        }
    }

    private static long wordAt(byte[] bytes, int start, int bit) {
        return Long.reverseBytes(Words.getLong(bytes, start + (bit >>> 3))) << (bit & 7);
    }

    private long decodeSign(long value) {
        return decodeSign(value, signed ? 1 : 0);
    }

    private static long decodeSign(long value, int signBit) {
        return value >>> signBit ^ -(value & signBit);
    }

    private static void check(boolean condition) {
        if (!condition) {
            throw HandBackException.corrupt("a run of integers is malformed");
        }
    }
}
