package dev.sluice.scan.orc;

import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Words;

/** Booleans, eight to a run-length encoded byte, the first in the highest bit. */
final class Bits {
    private final Runs bytes;
    /** The lowest {@link #bitsLeft} bits of this are unread. */
    private int current;

    private int bitsLeft;

    Bits(StreamInput input, MemoryAccount memory) {
        bytes = new ByteRuns(input, memory);
    }

    /** Writes 0 or 1 for each of at most a batch of bits, and returns how many are 1. */
    int read(int count, byte[] flags) {
        int ones = 0;
        int done = 0;
        while (done < count) {
            if (bitsLeft > 0 || count - done < Byte.SIZE) {
                int bit = readBit();
                flags[done++] = (byte) bit;
                ones += bit;
                continue;
            }
            int whole = (count - done) / Byte.SIZE;
            int start = bytes.take(whole);
            for (int i = 0; i < whole; i++) {
                long eight = bytes.values[start + i] & 0xFF;
                // The product holds copies of the byte nine bits apart, which puts each bit at the top of a byte.
                long spread = (eight * 0x8040201008040201L) >>> 7 & 0x0101010101010101L;
                Words.putLong(flags, done + i * Byte.SIZE, spread);
                ones += Long.bitCount(eight);
            }
            done += whole * Byte.SIZE;
        }
        return ones;
    }

    /** Returns how many of the skipped bits are 1. */
    long skip(long count) {
        long ones = 0;
        long left = count;
        while (left > 0) {
            if (bitsLeft > 0 || left < Byte.SIZE) {
                ones += readBit();
                left--;
                continue;
            }
            int whole = (int) Math.min(left / Byte.SIZE, Selection.BATCH_ROWS);
            int start = bytes.take(whole);
            for (int i = start; i < start + whole; i++) {
                ones += Long.bitCount(bytes.values[i] & 0xFF);
            }
            left -= (long) whole * Byte.SIZE;
        }
        return ones;
    }

    void seek(Positions positions) {
        bytes.seek(positions);
        bitsLeft = 0;
        skip(positions.next(Byte.SIZE));
    }

    private int readBit() {
        if (bitsLeft == 0) {
            current = (int) bytes.values[bytes.take(1)];
            bitsLeft = Byte.SIZE;
        }
        return current >>> --bitsLeft & 1;
    }
}
