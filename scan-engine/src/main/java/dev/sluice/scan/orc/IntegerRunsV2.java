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

    static final int[] WIDTHS = IntStream.concat(
                    IntStream.rangeClosed(1, 24), IntStream.of(26, 28, 30, 32, 40, 48, 56, 64))
            .toArray();

    /** 1 if numbers are zigzag, else 0, with which that formula leaves a number as it is. */
    private final int signBit;

    private int deferredStart;
    private int deferredWidth;

    /** A run has at most 31, and unpacking rounds up to four. */
    private final long[] patches = new long[32];

    IntegerRunsV2(StreamInput input, boolean signed, MemoryAccount memory) {
        super(input, memory);
        signBit = signed ? 1 : 0;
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
        if (encoding == DIRECT && unwanted > 0) {
            // Where some rows are skipped, few of the rest may be wanted.
            deferredWidth = WIDTHS[widthCode];
            deferredStart = input.take((length * deferredWidth + 7) >>> 3);
            deferred = true;
        } else if (encoding == DIRECT) {
            unpack(WIDTHS[widthCode], length, values, offset, true, signBit);
        } else if (encoding == PATCHED_BASE) {
            readPatched(WIDTHS[widthCode], length, offset, wanted);
        } else {
            readDeltas(widthCode, length, offset, wanted);
        }
        return length;
    }

    @Override
    void decodeDeferred(int from, int to) {
        if (to - from == 1) {
            values[from] = decodeSign(BitUnpacker.get(input.bytes, deferredStart, deferredWidth, from));
        } else {
            BitUnpacker.unpack(input.bytes, deferredStart, deferredWidth, to, signBit, values, 0);
        }
    }

    /**
     * Flags and scales come in runs of a few values, whose kinds follow no pattern that a processor could predict. So a
     * repeat is treated as packed numbers that lie 0 bits apart, and both take the same path.
     */
    @Override
    int readSimpleRuns(int offset, int goal) {
        byte[] bytes = input.bytes;
        long[] target = values;
        int position = input.position;
        int lastStart = input.end - 2 * Long.BYTES;
        int filled = offset;
        while (filled < goal && position <= lastStart) {
            long word = Long.reverseBytes(Words.getLong(bytes, position));
            int run = ShortRuns.describe(word);
            if (run == 0) {
                break;
            }
            int stride = ShortRuns.stride(run);
            int unused = Long.SIZE - ShortRuns.width(run);
            long packed = word << ShortRuns.headerBits(run);
            int length = ShortRuns.length(run);
            packed = writeFour(packed, unused, stride, target, filled);
            packed = writeFour(packed, unused, stride, target, filled + 4);
            for (int done = 8; done < length; done += 4) {
                packed = writeFour(packed, unused, stride, target, filled + done);
            }
            filled += length;
            position += ShortRuns.size(run);
        }
        input.position = position;
        if (signBit == 1) {
            BitUnpacker.fromZigZag(target, offset, filled);
        }
        return filled;
    }

    /** Returns the bits that are left. */
    private static long writeFour(long packed, int unused, int stride, long[] target, int offset) {
        long second = packed << stride;
        long third = second << stride;
        long fourth = third << stride;
        target[offset] = packed >>> unused;
        target[offset + 1] = second >>> unused;
        target[offset + 2] = third >>> unused;
        target[offset + 3] = fourth >>> unused;
        return fourth << stride;
    }

    @Override
    long skipSimpleRuns(long count) {
        byte[] bytes = input.bytes;
        int position = input.position;
        int lastStart = input.end - 2 * Long.BYTES;
        long left = count;
        while (position <= lastStart) {
            int run = ShortRuns.describe(Long.reverseBytes(Words.getLong(bytes, position)));
            if (run == 0 || ShortRuns.length(run) > left) {
                break;
            }
            left -= ShortRuns.length(run);
            position += ShortRuns.size(run);
        }
        input.position = position;
        return count - left;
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
        unpack(width, length, values, offset, wanted, 0);
        int code = Arrays.binarySearch(WIDTHS, entryWidth);
        unpack(WIDTHS[code >= 0 ? code : -code - 1], patchCount, patches, 0, wanted, 0);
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
        long step = Words.fromZigZag(input.readVarint());
        if (widthCode == 0) {
            fillSequence(offset, wanted ? length : 0, first, step);
            return;
        }
        check(length >= 2);
        unpack(WIDTHS[widthCode], length - 2, values, offset + 2, wanted, 0);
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

    private void unpack(int width, int count, long[] target, int offset, boolean wanted, int zigZag) {
        int start = input.take((count * width + 7) >>> 3);
        if (wanted) {
            BitUnpacker.unpack(input.bytes, start, width, count, zigZag, target, offset);
        }
    }

    private long decodeSign(long value) {
        return value >>> signBit ^ -(value & signBit);
    }

    private static void check(boolean condition) {
        if (!condition) {
            throw HandBackException.corrupt("a run of integers is malformed");
        }
    }
}
