package dev.sluice.scan.join;

import java.util.stream.LongStream;

/** One bit for each number of a range. */
final class BitmapMatcher extends KeyMatcher {
    private final long firstKey;
    private final long[] words;
    private final long lastBit;

    /** @param words end in a spare word of zeros, which answers for every number outside the range */
    BitmapMatcher(long firstKey, long[] words, long seed) {
        super(seed, 2);
        this.firstKey = firstKey;
        this.words = words;
        lastBit = (words.length - 1L) * Long.SIZE - 1;
    }

    @Override
    public long match(long[] keys, int first, int length) {
        long[] bits = words;
        long spare = bits.length - 1L;
        long mask = 0;
        for (int i = first + length - 1; i >= first; i--) {
            long offset = keys[i] - firstKey;
            long beyond = (offset >>> 6) - spare;
            mask = 2 * mask + (bits[(int) (spare + (beyond & beyond >> 63))] >>> offset & 1);
        }
        return mask;
    }

    @Override
    LongStream keys() {
        return LongStream.iterate(nextBit(0, lastBit), bit -> bit <= lastBit, bit -> nextBit(bit + 1, lastBit))
                .map(bit -> firstKey + bit);
    }

    @Override
    boolean mayMatchBetween(long least, long greatest) {
        long start = Math.max(least, firstKey) - firstKey;
        if (greatest < firstKey || Long.compareUnsigned(start, lastBit) > 0) {
            return false;
        }
        long end = Long.compareUnsigned(greatest - firstKey, lastBit) > 0 ? lastBit : greatest - firstKey;
        return nextBit(start, end) <= end;
    }

    /** The first bit from the start on that is set. Beyond the end, the result says only that. */
    private long nextBit(long start, long end) {
        int index = (int) (start >>> 6);
        long word = words[index] & (-1L << start);
        while (word == 0 && index < end >>> 6) {
            word = words[++index];
        }
        return (long) index * Long.SIZE + Long.numberOfTrailingZeros(word);
    }
}
