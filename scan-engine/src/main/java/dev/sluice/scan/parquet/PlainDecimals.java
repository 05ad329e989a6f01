package dev.sluice.scan.parquet;

import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.format.ValueRange;
import dev.sluice.scan.vector.Text;
import dev.sluice.scan.vector.Vector;

/** Decimals as big-endian two's complement bytes, of a fixed length or each after its length. */
final class PlainDecimals implements ValueDecoder {
    static final int VARIABLE_LENGTH = 0;

    private final Slice input;
    private final int fixedLength;
    private final PlainText arrays;

    PlainDecimals(Slice input, int fixedLength) {
        this.input = input;
        this.fixedLength = fixedLength;
        arrays = new PlainText(input);
    }

    /** Gives {@link ValueRange#TOO_WIDE} rather than failing, since no surviving row may need the value. */
    static long unscaled(byte[] bytes, int start, int length) {
        if (length == 0) {
            throw HandBackException.corrupt("a decimal has no bytes");
        }
        long value = bytes[start];
        for (int i = 1; i < length; i++) {
            if (value << Byte.SIZE >> Byte.SIZE != value) {
                return ValueRange.TOO_WIDE;
            }
            value = value << Byte.SIZE | (bytes[start + i] & 0xFF);
        }
        return value;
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

    private void decode(int index, Vector out, int target) {
        long value;
        if (fixedLength == VARIABLE_LENGTH) {
            long span = arrays.span(index);
            value = unscaled(input.bytes, Text.start(span), Text.length(span));
        } else {
            input.require((index + 1L) * fixedLength);
            value = unscaled(input.bytes, input.position + index * fixedLength, fixedLength);
        }
        out.values[target] = value;
        out.widenMagnitude(value ^ value >> 63);
    }
}
