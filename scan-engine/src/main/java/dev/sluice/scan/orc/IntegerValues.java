package dev.sluice.scan.orc;

import dev.sluice.scan.vector.Vector;

/** Whole numbers that are stored as they are read. */
final class IntegerValues implements ValueDecoder {
    private final Runs runs;

    IntegerValues(Runs runs) {
        this.runs = runs;
    }

    @Override
    public void read(int count, Vector out, int offset) {
        int start = runs.take(count);
        long[] values = runs.values;
        System.arraycopy(values, start, out.values, offset, count);
        long bits = 0;
        for (int i = start; i < start + count; i++) {
            bits |= values[i] ^ values[i] >> 63;
        }
        out.widenMagnitude(bits);
    }

    @Override
    public void skip(long count) {
        runs.skip(count);
    }

    @Override
    public void seek(Positions positions) {
        runs.seek(positions);
    }
}
