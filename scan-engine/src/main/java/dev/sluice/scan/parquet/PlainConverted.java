package dev.sluice.scan.parquet;

import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.format.ValueRange;
import dev.sluice.scan.vector.Text;
import dev.sluice.scan.vector.Vector;
import dev.sluice.scan.vector.Words;

/** Plain values that need converting one by one: floats, unsigned integers, fixed-length bytes and the like. */
final class PlainConverted implements ValueDecoder {
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;
    private static final long MICROSECONDS_PER_DAY = 86_400_000_000L;

    private final Slice input;
    private final Storage storage;
    private final int size;
    private final PlainText arrays;

    /** The size is 0 if each value comes after its length. */
    PlainConverted(Slice input, Storage storage, int size) {
        this.input = input;
        this.storage = storage;
        this.size = size;
        arrays = new PlainText(input);
    }

    @Override
    public void read(int first, int count, Vector out, int offset) {
        for (int i = 0; i < count; i++) {
            decode(first + i, out, offset + i);
        }
    }

    @Override
    public void pick(int[] indexes, int[] targets, int count, Vector out) {
        for (int i = 0; i < count; i++) {
            decode(indexes[i], out, targets[i]);
        }
    }

    private void decode(int index, Vector out, int row) {
        long span;
        if (size == 0) {
            span = arrays.span(index);
        } else {
            input.require((index + 1L) * size);
            span = Text.span(input.position + index * size, size);
        }
        byte[] bytes = input.bytes;
        int start = Text.start(span);
        switch (storage) {
            case BYTES -> out.values[row] = out.appendText(bytes, span);
            case FLOAT ->
                out.setNumber(row, Double.doubleToRawLongBits(Float.intBitsToFloat(Words.getInt(bytes, start))), 0);
            case MILLISECONDS -> out.setNumber(row, toMicroseconds(Words.getLong(bytes, start), 1_000, 0), 0);
            case INT96 ->
                out.setNumber(row, int96(Words.getLong(bytes, start), Words.getInt(bytes, start + Long.BYTES)), 0);
            case EXACT_INT96 -> {
                long nanoseconds = Words.getLong(bytes, start);
                long value = int96(nanoseconds, Words.getInt(bytes, start + Long.BYTES));
                out.setNumber(row, nanoseconds % 1_000 == 0 ? value : ValueRange.UNREADABLE_TIME, 0);
            }
            case WRAPPING_INT96 -> {
                long days = Words.getInt(bytes, start + Long.BYTES) - JULIAN_DAY_OF_1970;
                out.setNumber(row, (int) days * MICROSECONDS_PER_DAY + Words.getLong(bytes, start) / 1_000, 0);
            }
            case UNSIGNED ->
                out.setHalves(
                        row,
                        0,
                        size == Long.BYTES
                                ? Words.getLong(bytes, start)
                                : Integer.toUnsignedLong(Words.getInt(bytes, start)));
            default -> decimal(bytes, start, Text.length(span), out, row);
        }
    }

    private static long int96(long nanosecondOfDay, int julianDay) {
        return toMicroseconds(julianDay - JULIAN_DAY_OF_1970, MICROSECONDS_PER_DAY, nanosecondOfDay / 1_000);
    }

    /** Marks an overflow rather than failing, since no surviving row may need the value. */
    static long toMicroseconds(long units, long unitLength, long rest) {
        long whole = units * unitLength;
        long total = whole + rest;
        boolean overflows =
                Math.multiplyHigh(units, unitLength) != whole >> 63 || ((whole ^ total) & (rest ^ total)) < 0;
        return overflows ? ValueRange.UNREADABLE_TIME : total;
    }

    /** Big-endian two's complement. */
    private static void decimal(byte[] bytes, int start, int length, Vector out, int row) {
        if (length == 0) {
            throw HandBackException.corrupt("a decimal has no bytes");
        }
        int lowBytes = Math.min(length, Long.BYTES);
        long low = signed(bytes, start + length - lowBytes, lowBytes);
        int highBytes = Math.min(length - lowBytes, Long.BYTES);
        long high = highBytes == 0 ? low >> 63 : signed(bytes, start + length - lowBytes - highBytes, highBytes);
        for (int i = 0; i < length - 2 * Long.BYTES; i++) {
            if (bytes[start + i] != high >> 63) {
                throw HandBackException.corrupt("a decimal has over 128 bits");
            }
        }
        out.setHalves(row, high, low);
    }

    private static long signed(byte[] bytes, int start, int length) {
        return Long.reverseBytes(Words.getLong(bytes, start)) >> (Long.SIZE - Byte.SIZE * length);
    }
}
