package dev.sluice.scan.join;

import dev.sluice.protocol.KeySet;
import dev.sluice.protocol.KeySetKind;
import dev.sluice.protocol.join.XxHash64;

/**
 * Spark's bloom filter. A key's XXH64 is hashed twice more with the 32-bit Murmur3, and the two results give the start and
 * the stride of a walk over the bits. The first version walks in 32 bits and the second in 64.
 */
final class SparkBloomMatcher extends KeyMatcher {
    private final long[] words;
    private final int bitCount;
    private final int hashCount;
    private final int murmurSeed;
    private final boolean narrow;
    private final boolean firstVersion;

    SparkBloomMatcher(KeySet set, long[] words) {
        super(set.getSeed(), 30);
        this.words = words;
        bitCount = words.length * Long.SIZE;
        hashCount = set.getHashCount();
        murmurSeed = set.getMurmurSeed();
        narrow = set.getNarrow();
        firstVersion = set.getKind() == KeySetKind.SPARK_BLOOM_V1;
    }

    @Override
    public long match(long[] keys, int first, int length) {
        long mask = 0;
        for (int i = first + length - 1; i >= first; i--) {
            mask = 2 * mask + test(narrow ? XxHash64.ofInt((int) keys[i], seed()) : XxHash64.ofLong(keys[i], seed()));
        }
        return mask;
    }

    @Override
    public long matchHashes(long[] hashes, int first, int length) {
        long mask = 0;
        for (int i = first + length - 1; i >= first; i--) {
            mask = 2 * mask + test(hashes[i]);
        }
        return mask;
    }

    @Override
    public boolean matchesNull() {
        return test(seed()) == 1;
    }

    private long test(long hash) {
        int low = scramble((int) hash);
        int high = scramble((int) (hash >>> 32));
        int start = murmur(low, high, murmurSeed);
        int stride = murmur(low, high, start);
        long position = firstVersion ? start : (long) start * Integer.MAX_VALUE;
        for (int step = 0; step < hashCount; step++) {
            position += stride;
            int bit = firstVersion
                    ? ((int) position ^ (int) position >> 31) % bitCount
                    : (int) ((position ^ position >> 63) % bitCount);
            if ((words[bit >>> 6] >>> bit & 1) == 0) {
                return 0;
            }
        }
        return 1;
    }

    private static int scramble(int block) {
        return Integer.rotateLeft(block * 0xCC9E2D51, 15) * 0x1B873593;
    }

    private static int murmur(int scrambledLow, int scrambledHigh, int seed) {
        int hash = Integer.rotateLeft(seed ^ scrambledLow, 13) * 5 + 0xE6546B64;
        hash = (Integer.rotateLeft(hash ^ scrambledHigh, 13) * 5 + 0xE6546B64) ^ Long.BYTES;
        hash = (hash ^ hash >>> 16) * 0x85EBCA6B;
        hash = (hash ^ hash >>> 13) * 0xC2B2AE35;
        return hash ^ hash >>> 16;
    }
}
