package dev.sluice.protocol.join;

/**
 * A bloom filter in which a key's four bits share one word, so that a probe is one load and no branch. With 16 bits for
 * each key about 0.5% of other keys pass, and with 32 about 0.1%. The hash is part of the protocol.
 */
public final class BlockBloom {
    private BlockBloom() {}

    public static void add(long[] words, long key) {
        long hash = hash(key);
        words[word(hash, words.length)] |= mask(hash);
    }

    /** 1 if the key may have been added, or else 0. */
    public static long test(long[] words, long key) {
        long hash = hash(key);
        long missing = mask(hash) & ~words[word(hash, words.length)];
        return ((missing - 1) & ~missing) >>> 63;
    }

    private static long hash(long key) {
        long mixed = key * 0x9E3779B97F4A7C15L;
        return (mixed ^ mixed >>> 32) * 0xD6E8FEB86659FD93L;
    }

    private static int word(long hash, int wordCount) {
        return (int) (((hash >>> 32) * wordCount) >>> 32);
    }

    /** A shift takes only the lowest six bits of its distance. */
    private static long mask(long hash) {
        return 1L << (int) (hash >>> 8)
                | 1L << (int) (hash >>> 14)
                | 1L << (int) (hash >>> 20)
                | 1L << (int) (hash >>> 26);
    }
}
