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
    /** A power of two above any valid scale. */
    private static final int SCALE_SLOTS = 64;

    private final StreamInput digits;
    private final Runs scales;
    private final int scale;
    /** The halves of the least number with too many digits. Up to 18 digits, the column's range is what decides. */
    private final long limitHigh;

    private final long limitLow;

    /** By stored scale: the factor that raises a value, and the zigzag number below which that gives 18 digits at most. */
    private final long[] factors = new long[SCALE_SLOTS];

    private final long[] shortLimits = new long[SCALE_SLOTS];

    DecimalValues(StreamInput digits, Runs scales, Type type) {
        this.digits = digits;
        this.scales = scales;
        scale = type.getScale();
        BigInteger limit = BigInteger.TEN.pow(Math.max(type.getPrecision(), ValueRange.LONG_DIGITS));
        limitHigh = limit.shiftRight(Long.SIZE).longValue();
        limitLow = limit.longValue();
        for (int zeros = 0; zeros <= Math.min(scale, ValueRange.LONG_DIGITS); zeros++) {
            factors[scale - zeros] = ValueRange.powerOfTen(zeros);
            shortLimits[scale - zeros] = ValueRange.powerOfTen(ValueRange.LONG_DIGITS - zeros);
        }
    }

    @Override
    public void read(int count, Vector out, int offset) {
        int firstScale = scales.take(count);
        int done = 0;
        while (done < count) {
            int shortCount = readShortVarints(count - done, out.values, offset + done);
            raise(firstScale + done, shortCount, out, offset + done);
            done += shortCount;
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

    /** Reads varints while each lies within a loaded word, and returns how many. */
    private int readShortVarints(int count, long[] target, int offset) {
        byte[] bytes = digits.bytes;
        int position = digits.position;
        int lastWord = digits.end - Long.BYTES;
        int row = offset;
        int end = offset + count;
        while (row < end && position <= lastWord) {
            long word = Words.getLong(bytes, position);
            long lastBytes = ~word & StreamInput.CONTINUATION_BITS;
            if (lastBytes == StreamInput.CONTINUATION_BITS && end - row >= Long.BYTES) {
                for (int i = 0; i < Long.BYTES; i++) {
                    target[row + i] = word >>> (i * Byte.SIZE) & 0xFF;
                }
                row += Long.BYTES;
                position += Long.BYTES;
                continue;
            }
            if (lastBytes == 0) {
                break;
            }
            // Two at a time at most: a loop over all that the word holds would end unpredictably.
            long sevens = joinSevens(word);
            int firstSize = (Long.numberOfTrailingZeros(lastBytes) >>> 3) + 1;
            target[row++] = sevens & ((1L << (7 * firstSize)) - 1);
            long laterBytes = lastBytes & (lastBytes - 1);
            if (laterBytes == 0 || row == end) {
                position += firstSize;
                continue;
            }
            int bothSizes = (Long.numberOfTrailingZeros(laterBytes) >>> 3) + 1;
            target[row++] = (sevens & ((1L << (7 * bothSizes)) - 1)) >>> (7 * firstSize);
            position += bothSizes;
        }
        digits.position = position;
        return row - offset;
    }

    /** Turns zigzag numbers in the vector into values at the column's scale. */
    private void raise(int firstScale, int count, Vector out, int offset) {
        long[] storedScales = scales.values;
        long[] values = out.values;
        long bits = 0;
        for (int i = 0; i < count; i++) {
            long zigZag = values[offset + i];
            long storedScale = storedScales[firstScale + i];
            int slot = (int) storedScale & (SCALE_SLOTS - 1);
            if (slot == storedScale && zigZag < shortLimits[slot]) {
                long value = Words.fromZigZag(zigZag) * factors[slot];
                values[offset + i] = value;
                bits |= value ^ value >> 63;
            } else {
                raiseWide(0, zigZag, storedScale, out, offset + i);
            }
        }
        out.widenMagnitude(bits);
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
        raiseWide(high, low, storedScale, out, row);
    }

    private void raiseWide(long zigZagHigh, long zigZagLow, long storedScale, Vector out, int row) {
        // Halving a zigzag number, rounding up, gives its distance from zero.
        long negative = zigZagLow & 1;
        long low = (zigZagLow >>> 1 | zigZagHigh << 63) + negative;
        long high = (zigZagHigh >>> 1) + (low == 0 ? negative : 0);
        requireFit(storedScale >= 0 && storedScale <= scale && high >= 0);
        for (long raised = storedScale; raised < scale; raised++) {
            requireFit(high < Long.MAX_VALUE / 10);
            high = high * 10 + Math.unsignedMultiplyHigh(low, 10);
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
