package dev.sluice.scan.vector;

/** Hashes for open-addressing tables, which must take their slot from the upper bits. */
public final class Hashing {
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private Hashing() {}

    /** Folds a number into a hash. For one starting hash, different numbers always give different results. */
    public static long mix(long hash, long number) {
        long mixed = hash ^ number;
        return (mixed ^ mixed >>> 32) * GOLDEN_RATIO;
    }

    /** May load up to seven bytes past the text, which pooled buffers allow. */
    public static long text(byte[] bytes, long span) {
        int position = Text.start(span);
        int remaining = Text.length(span);
        long hash = remaining * GOLDEN_RATIO;
        for (; remaining >= Long.BYTES; remaining -= Long.BYTES, position += Long.BYTES) {
            hash = mix(hash, Words.getLong(bytes, position));
        }
        return remaining == 0 ? hash : mix(hash, Words.getLong(bytes, position) << (Long.SIZE - Byte.SIZE * remaining));
    }
}
