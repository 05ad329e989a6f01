package dev.sluice.scan.join;

import static dev.sluice.protocol.join.HiveBlooms.BLOCK_WORDS;

import dev.sluice.scan.vector.Murmur64;

/** Hive's bloom filter. The halves of a key's hash are the start and the stride of a walk, whose first step picks a block. */
final class HiveBloomMatcher extends KeyMatcher {
    private final long[] words;
    private final int blockCount;
    private final int hashCount;

    HiveBloomMatcher(long[] words, int hashCount) {
        super(0, 15);
        this.words = words;
        this.hashCount = hashCount;
        blockCount = words.length / BLOCK_WORDS;
    }

    @Override
    public long match(long[] keys, int first, int length) {
        long mask = 0;
        for (int i = first + length - 1; i >= first; i--) {
            mask = 2 * mask + test(Murmur64.ofLong(keys[i]));
        }
        return mask;
    }

    /** Hive hashes text in another way. */
    @Override
    public long matchHashes(long[] hashes, int first, int length) {
        return -1L >>> (Long.SIZE - length);
    }

    private long test(long hash) {
        int stride = (int) (hash >>> Integer.SIZE);
        int position = (int) hash + stride;
        int block = (position ^ position >> 31) % blockCount * BLOCK_WORDS;
        long found = 1;
        for (int step = 0; step < hashCount; step++) {
            position += stride;
            int place = position ^ position >> 31;
            found &= words[block + (place & (BLOCK_WORDS - 1))] >>> (place / BLOCK_WORDS);
        }
        return found;
    }
}
