package dev.sluice.scan.join;

import dev.sluice.protocol.join.BlockBloom;

/** Probes a {@link BlockBloom}. No load depends on another, so cache misses overlap. */
final class BloomMatcher extends KeyMatcher {
    private final long[] words;

    BloomMatcher(long[] words, long seed) {
        super(seed, 4);
        this.words = words;
    }

    @Override
    public long match(long[] keys, int first, int length) {
        long mask = 0;
        for (int i = first + length - 1; i >= first; i--) {
            mask = 2 * mask + BlockBloom.test(words, keys[i]);
        }
        return mask;
    }
}
