package dev.sluice.scan.parquet;

import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.vector.Words;

/**
 * Rewrites a page in one of the delta or byte-stream-split encodings (see parquet-format's Encodings.md) as PLAIN. These
 * cannot be entered in the middle, so decoding the whole page loses little, and one set of decoders serves all.
 */
final class Transcoder {
    private static final int MIN_MINIBLOCK = 8;

    private final MemoryAccount memory;
    private byte[] plain = MemoryAccount.NO_BYTES;
    private long[] numbers = new long[0];
    private long[] prefixes = new long[0];

    Transcoder(MemoryAccount memory) {
        this.memory = memory;
    }

    /** @param size 4 or 8 bytes a value */
    Slice deltaBinaryPacked(Slice input, int maxCount, int size) {
        int count = readDeltas(input, maxCount);
        plain = memory.buffer(plain, (long) count * size, 0);
        for (int i = 0; i < count; i++) {
            // For INT32 the next value overwrites the upper half, which leaves the sum wrapped as the writer's was.
            Words.putLong(plain, i * size, numbers[i]);
        }
        return new Slice(plain, 0, count * size);
    }

    /**
     * DELTA_LENGTH_BYTE_ARRAY, or with prefixes DELTA_BYTE_ARRAY.
     *
     * @param fixedLength the length of every value, which is then not written, or 0
     */
    Slice deltaByteArrays(Slice input, int maxCount, boolean withPrefixes, int fixedLength) {
        int count = readDeltas(input, maxCount);
        if (withPrefixes) {
            long[] spare = prefixes;
            prefixes = numbers;
            numbers = spare;
            if (readDeltas(input, maxCount) != count) {
                throw HandBackException.corrupt("prefixes and suffixes differ in number");
            }
        }
        int size = 0;
        int previousLength = 0;
        for (int i = 0; i < count; i++) {
            int prefix = withPrefixes ? (int) prefixes[i] : 0;
            int suffix = (int) numbers[i];
            int suffixStart = input.take(suffix);
            int previousStart = size - previousLength;
            if (prefix < 0 || prefix > previousLength || (fixedLength > 0 && prefix + suffix != fixedLength)) {
                throw HandBackException.corrupt("a value's prefix or length is impossible");
            }
            plain = memory.buffer(plain, (long) size + Integer.BYTES + prefix + suffix, size);
            if (fixedLength == 0) {
                Words.putInt(plain, size, prefix + suffix);
                size += Integer.BYTES;
            }
            System.arraycopy(plain, previousStart, plain, size, prefix);
            System.arraycopy(input.bytes, suffixStart, plain, size + prefix, suffix);
            previousLength = prefix + suffix;
            size += previousLength;
        }
        return new Slice(plain, 0, size);
    }

    Slice byteStreamSplit(Slice input, int size) {
        int count = input.remaining() / size;
        if (count * size != input.remaining()) {
            throw HandBackException.corrupt("byte streams differ in length");
        }
        plain = memory.buffer(plain, input.remaining(), 0);
        for (int stream = 0; stream < size; stream++) {
            int start = input.position + stream * count;
            for (int i = 0; i < count; i++) {
                plain[i * size + stream] = input.bytes[start + i];
            }
        }
        return new Slice(plain, 0, count * size);
    }

    /** Decodes one DELTA_BINARY_PACKED sequence into {@link #numbers} and returns its length. */
    private int readDeltas(Slice input, int maxCount) {
        int blockSize = input.readVarInt();
        int miniblocks = input.readVarInt();
        int count = input.readVarInt();
        long value = input.readZigZag();
        int miniblockSize = miniblocks == 0 ? 0 : blockSize / miniblocks;
        if (count > maxCount || miniblockSize == 0 || miniblockSize % MIN_MINIBLOCK != 0) {
            throw HandBackException.corrupt("a delta header is impossible");
        }
        numbers = memory.grow(numbers, Math.max(count, 1));
        numbers[0] = value;
        int index = 1;
        while (index < count) {
            long minDelta = input.readZigZag();
            int widths = input.take(miniblocks);
            for (int miniblock = 0; miniblock < miniblocks && index < count; miniblock++) {
                int width = input.bytes[widths + miniblock] & 0xFF;
                if (width > Long.SIZE) {
                    throw HandBackException.corrupt("a bit width is too large");
                }
                int start = input.take((long) miniblockSize * width / Byte.SIZE);
                int length = Math.min(miniblockSize, count - index);
                for (int i = 0; i < length; i++) {
                    value += minDelta + unpack(input.bytes, start, i, width);
                    numbers[index++] = value;
                }
            }
        }
        return count;
    }

    private static long unpack(byte[] bytes, int start, int index, int width) {
        long bit = (long) index * width;
        int offset = start + (int) (bit >>> 3);
        int shift = (int) bit & 7;
        long bits = Words.getLong(bytes, offset) >>> shift;
        if (width + shift > Long.SIZE) {
            bits |= (long) bytes[offset + Long.BYTES] << (Long.SIZE - shift);
        }
        return width == Long.SIZE ? bits : bits & ((1L << width) - 1);
    }
}
