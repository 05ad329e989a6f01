package dev.sluice.protocol.join;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** XXH64, as the xxHash specification defines it. Numbers are hashed as their little-endian bytes, without a buffer. */
public final class XxHash64 {
    private static final long PRIME_1 = 0x9E3779B185EBCA87L;
    private static final long PRIME_2 = 0xC2B2AE3D27D4EB4FL;
    private static final long PRIME_3 = 0x165667B19E3779F9L;
    private static final long PRIME_4 = 0x85EBCA77C2B2AE63L;
    private static final long PRIME_5 = 0x27D4EB2F165667C5L;
    private static final int STRIPE_BYTES = 32;

    private XxHash64() {}

    public static long ofInt(int value, long seed) {
        return avalanche(takeInt(seed + PRIME_5 + Integer.BYTES, value));
    }

    public static long ofLong(long value, long seed) {
        return avalanche(takeLong(seed + PRIME_5 + Long.BYTES, value));
    }

    public static long ofBytes(byte[] bytes, int offset, int length, long seed) {
        ByteBuffer input = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        int end = offset + length;
        int position = end - length % STRIPE_BYTES;
        long hash = (position > offset ? ofStripes(input, offset, position, seed) : seed + PRIME_5) + length;
        for (; end - position >= Long.BYTES; position += Long.BYTES) {
            hash = takeLong(hash, input.getLong(position));
        }
        if (end - position >= Integer.BYTES) {
            hash = takeInt(hash, input.getInt(position));
            position += Integer.BYTES;
        }
        for (; position < end; position++) {
            hash = Long.rotateLeft(hash ^ (bytes[position] & 0xFF) * PRIME_5, 11) * PRIME_1;
        }
        return avalanche(hash);
    }

    private static long ofStripes(ByteBuffer input, int start, int end, long seed) {
        long first = seed + PRIME_1 + PRIME_2;
        long second = seed + PRIME_2;
        long third = seed;
        long fourth = seed - PRIME_1;
        for (int position = start; position < end; position += STRIPE_BYTES) {
            first = round(first, input.getLong(position));
            second = round(second, input.getLong(position + 8));
            third = round(third, input.getLong(position + 16));
            fourth = round(fourth, input.getLong(position + 24));
        }
        long hash = Long.rotateLeft(first, 1)
                + Long.rotateLeft(second, 7)
                + Long.rotateLeft(third, 12)
                + Long.rotateLeft(fourth, 18);
        return merge(merge(merge(merge(hash, first), second), third), fourth);
    }

    private static long round(long lane, long word) {
        return Long.rotateLeft(lane + word * PRIME_2, 31) * PRIME_1;
    }

    private static long merge(long hash, long lane) {
        return (hash ^ round(0, lane)) * PRIME_1 + PRIME_4;
    }

    private static long takeLong(long hash, long word) {
        return Long.rotateLeft(hash ^ round(0, word), 27) * PRIME_1 + PRIME_4;
    }

    private static long takeInt(long hash, int word) {
        return Long.rotateLeft(hash ^ Integer.toUnsignedLong(word) * PRIME_1, 23) * PRIME_2 + PRIME_3;
    }

    private static long avalanche(long hash) {
        long mixed = (hash ^ hash >>> 33) * PRIME_2;
        mixed = (mixed ^ mixed >>> 29) * PRIME_3;
        return mixed ^ mixed >>> 32;
    }
}
