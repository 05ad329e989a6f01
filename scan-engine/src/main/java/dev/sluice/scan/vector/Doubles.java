package dev.sluice.scan.vector;

/** Vectors hold a double as its bits. These work on the bits. */
public final class Doubles {
    private Doubles() {}

    /** Leaves one zero and one NaN. */
    public static long normalize(long bits) {
        return Double.doubleToLongBits(Double.longBitsToDouble(bits) + 0.0);
    }

    /** A number whose signed order is the protocol's order of doubles. */
    public static long orderKey(long bits) {
        long normal = normalize(bits);
        return normal ^ (normal >> 63 & Long.MAX_VALUE);
    }
}
