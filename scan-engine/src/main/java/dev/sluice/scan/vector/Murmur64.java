package dev.sluice.scan.vector;

import java.util.Arrays;

/** The hash of ORC's and Hive's bloom filters: the first lane of the 128-bit MurmurHash3, run alone over words of eight bytes. */
public final class Murmur64 {
    private static final long SEED = 104_729;

    private Murmur64() {}

    public static long ofBytes(byte[] text) {
        byte[] padded = Arrays.copyOf(text, text.length + Long.BYTES);
        long hash = SEED;
        for (int offset = 0; offset < text.length; offset += Long.BYTES) {
            hash ^= scramble(Words.getLong(padded, offset));
            if (offset + Long.BYTES <= text.length) {
                hash = mix(hash);
            }
        }
        return finish(hash ^ text.length);
    }

    /** Of the number's bytes, the highest first. */
    public static long ofLong(long number) {
        return finish(mix(SEED ^ scramble(Long.reverseBytes(number))) ^ Long.BYTES);
    }

    private static long scramble(long word) {
        return Long.rotateLeft(word * 0x87C37B91114253D5L, 31) * 0x4CF5AD432745937FL;
    }

    private static long mix(long hash) {
        return Long.rotateLeft(hash, 27) * 5 + 0x52DCE729;
    }

    private static long finish(long state) {
        long hash = (state ^ state >>> 33) * 0xFF51AFD7ED558CCDL;
        hash = (hash ^ hash >>> 33) * 0xC4CEB9FE1A85EC53L;
        return hash ^ hash >>> 33;
    }
}
