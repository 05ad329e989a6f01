package dev.sluice.scan.orc;

import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Type;
import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.format.ValueRange;
import dev.sluice.scan.vector.Vector;
import dev.sluice.scan.vector.Words;
import java.math.BigInteger;

/**
 * Zigzag varints of any length in one stream, and the scale of each in another. Writers drop trailing zeros, so many
 * values have to be raised to the column's scale.
 */
final class DecimalValues implements ValueDecoder {
    private static final int MAX_BITS = 128;

    private final StreamInput digits;
    private final Runs scales;
    private final int scale;
    /** The halves of the least number with too many digits. Up to 18 digits, the column's range is what decides. */
    private final long limitHigh;

    private final long limitLow;

    DecimalValues(StreamInput digits, Runs scales, Type type) {
        this.digits = digits;
        this.scales = scales;
        scale = type.getScale();
        BigInteger limit = BigInteger.TEN.pow(Math.max(type.getPrecision(), ValueRange.LONG_DIGITS));
        limitHigh = limit.shiftRight(Long.SIZE).longValue();
        limitLow = limit.longValue();
    }

    @Override
    public void read(int count, Vector out, int offset) {
        int firstScale = scales.take(count);
        int done = 0;
        while (done < count) {
            done += readShort(firstScale + done, count - done, out, offset + done);
            if (done < count) {
                readAny(scales.values[firstScale + done], out, offset + done);
                done++;
            }
        }
    }

    @Override
    public void skip(long count) {
        digits.skipVarints(count);
        scales.skip(count);
    }

    @Override
    public void seek(Positions positions) {
        digits.seek(positions);
        scales.seek(positions);
    }

    /** Reads values while each lies in one loaded word and has at most 18 digits when raised. Returns how many. */
    private int readShort(int firstScale, int count, Vector out, int offset) {
        byte[] bytes = digits.bytes;
        long[] storedScales = scales.values;
        long[] values = out.values;
        int position = digits.position;
        int lastWord = digits.end - Long.BYTES;
        long bits = 0;
        int done = 0;
        for (; done < count && position <= lastWord; done++) {
            long zigZag = bytes[position];
            int length = 1;
            if (zigZag < 0) {
                long word = Words.getLong(bytes, position);
                long lastBytes = ~word & StreamInput.CONTINUATION_BITS;
                length = (Long.numberOfTrailingZeros(lastBytes) >>> 3) + 1;
                zigZag = joinSevens(word & (lastBytes ^ (lastBytes - 1)));
            }
            long zeros = scale - storedScales[firstScale + done];
            if (length > Long.BYTES
                    || zeros < 0
                    || zeros > ValueRange.LONG_DIGITS
                    || zigZag >= ValueRange.powerOfTen(ValueRange.LONG_DIGITS - (int) zeros)) {
                break;
            }
            long value = StreamInput.fromZigZag(zigZag) * ValueRange.powerOfTen((int) zeros);
            values[offset + done] = value;
            bits |= value ^ value >> 63;
            position += length;
        }
        digits.position = position;
        out.widenMagnitude(bits);
        return done;
    }

    /** Closes the gaps between the lower seven bits of each byte. */
    private static long joinSevens(long word) {
        long pairs = (word & 0x007F007F007F007FL) | (word & 0x7F007F007F007F00L) >>> 1;
        long quads = (pairs & 0x00003FFF00003FFFL) | (pairs & 0x3FFF00003FFF0000L) >>> 2;
        return (quads & 0x0FFFFFFFL) | (quads & 0x0FFFFFFF00000000L) >>> 4;
    }

    private void readAny(long storedScale, Vector out, int row) {
        long low = 0;
        long high = 0;
        int next = 0x80;
        for (int shift = 0; next >= 0x80; shift += 7) {
            next = digits.readByte();
            long seven = next & 0x7F;
            if (shift > MAX_BITS - 7 && next >>> (MAX_BITS - shift) != 0) {
                throw HandBackException.corrupt("a decimal has over 128 bits");
            }
            if (shift < Long.SIZE) {
                low |= seven << shift;
                high |= seven >>> 1 >>> (Long.SIZE - 1 - shift);
            } else {
                high |= seven << (shift - Long.SIZE);
            }
        }
        // Halving a zigzag number, rounding up, gives its distance from zero.
        long negative = low & 1;
        low = (low >>> 1 | high << 63) + negative;
        high = (high >>> 1) + (low == 0 ? negative : 0);
        requireFit(storedScale >= 0 && storedScale <= scale && high >= 0);
        for (long raised = storedScale; raised < scale; raised++) {
            requireFit(high < Long.MAX_VALUE / 10);
            high = high * 10 + Math.multiplyHigh(low, 10) + (low >> 63 & 10);
            low *= 10;
        }
        requireFit(high < limitHigh || (high == limitHigh && Long.compareUnsigned(low, limitLow) < 0));
        if (negative == 0) {
            out.setHalves(row, high, low);
        } else {
            out.setHalves(row, low == 0 ? -high : ~high, -low);
        }
    }

    /** Engines round, fail or give NULL here. */
    private static void requireFit(boolean condition) {
        if (!condition) {
            throw new HandBackException(Reason.SCHEMA_MISMATCH, "a decimal has more digits than its type");
        }
    }
}
