package dev.sluice.scan.join;

import java.util.stream.LongStream;

/** Every number between two, both included. */
final class RangeMatcher extends KeyMatcher {
    private final long least;
    private final long span;

    RangeMatcher(long least, long greatest) {
        super(0, 1);
        this.least = least;
        span = greatest - least;
    }

    @Override
    public long match(long[] keys, int first, int length) {
        long outside = 0;
        for (int i = first + length - 1; i >= first; i--) {
            long offset = keys[i] - least;
            // The borrow of the unsigned span - offset.
            outside = 2 * outside + (((~span & offset) | (~(span ^ offset) & (span - offset))) >>> 63);
        }
        return outside ^ (-1L >>> -length);
    }

    @Override
    LongStream keys() {
        return LongStream.rangeClosed(least, least + span);
    }
}
