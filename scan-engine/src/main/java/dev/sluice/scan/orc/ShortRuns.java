package dev.sluice.scan.orc;

/**
 * Describes the runs of {@link IntegerRunsV2} that lie, with their header, within one word: short repeats, a few packed
 * numbers, and one small number repeated by steps of 0. A table by the first two bytes does it without a branch.
 */
final class ShortRuns {
    private static final int FIXED_DELTA = 0xC0;
    private static final int[] BY_HEADER = new int[1 << Short.SIZE];

    static {
        for (int header = 0; header < BY_HEADER.length; header++) {
            BY_HEADER[header] = describe(header >>> Byte.SIZE, header & 0xFF);
        }
    }

    private ShortRuns() {}

    /** Takes the run's first eight bytes, big-endian. Gives 0 if it is not short. */
    static int describe(long word) {
        int run = BY_HEADER[(int) (word >>> 48)];
        // A delta run qualifies only if its first value takes one byte and its step is 0.
        return (word >> 63 & word & 0x000080FF00000000L) == 0 ? run : 0;
    }

    /** In bytes, with the header. */
    static int size(int run) {
        return run & 0xF;
    }

    static int headerBits(int run) {
        return run >>> 1 & 0x18;
    }

    static int width(int run) {
        return run >>> 6 & 0x3F;
    }

    /** The bits from one value to the next: the width, or 0. */
    static int stride(int run) {
        return run >>> 12 & 0x3F;
    }

    static int length(int run) {
        return run >>> 18;
    }

    private static int describe(int first, int second) {
        if (first < 0x40) {
            int valueBytes = (first >>> 3) + 1;
            return run(1 + valueBytes, 1, valueBytes * Byte.SIZE, 0, (first & 7) + 3);
        }
        int length = ((first & 1) << Byte.SIZE | second) + 1;
        if (first < 0x80) {
            int width = IntegerRunsV2.WIDTHS[first >>> 1 & 31];
            return run(2 + (length * width + 7) / Byte.SIZE, 2, width, width, length);
        }
        return first == FIXED_DELTA ? run(4, 2, Byte.SIZE, 0, length) : 0;
    }

    private static int run(int size, int headerBytes, int width, int stride, int length) {
        return size > Long.BYTES ? 0 : size | headerBytes << 4 | width << 6 | stride << 12 | length << 18;
    }
}
