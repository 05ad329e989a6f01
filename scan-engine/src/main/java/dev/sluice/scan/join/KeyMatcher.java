package dev.sluice.scan.join;

import java.util.stream.LongStream;

/** A key set in the form that is fastest to probe. It is immutable, so that scans can share it. */
public abstract class KeyMatcher {
    private final long seed;
    private final double cost;

    /** @param cost of probing one number, in the time of decoding one stored byte */
    KeyMatcher(long seed, double cost) {
        this.seed = seed;
        this.cost = cost;
    }

    /** Bit n is set if the number at {@code first + n} may be in the set. The length is from 1 to 64. */
    public abstract long match(long[] keys, int first, int length);

    /** As {@link #match}, for the hashes of texts. */
    public long matchHashes(long[] hashes, int first, int length) {
        return match(hashes, first, length);
    }

    public boolean matchesNull() {
        return false;
    }

    /** What texts are hashed with. */
    public final long seed() {
        return seed;
    }

    final double cost() {
        return cost;
    }

    /** Lazily, every number in the set, or none if it cannot name them. */
    LongStream keys() {
        return LongStream.empty();
    }

    boolean isEmpty() {
        return false;
    }

    /** Both bounds are included. A set that knows no order can still try each number of a short range. */
    boolean mayMatchBetween(long least, long greatest) {
        if (Long.compareUnsigned(greatest - least, Long.SIZE) >= 0) {
            return true;
        }
        long[] keys = LongStream.rangeClosed(least, greatest).toArray();
        return match(keys, 0, keys.length) != 0;
    }
}
