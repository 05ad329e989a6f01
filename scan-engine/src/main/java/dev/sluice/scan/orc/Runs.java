package dev.sluice.scan.orc;

import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.vector.Selection;

/** A run-length encoded stream of whole numbers. Runs are decoded whole into a buffer, or passed over undecoded. */
abstract class Runs {
    static final int MAX_RUN = 512;
    /** A decoder may write this many values past its run, which spares it loops of awkward lengths. */
    private static final int OVERRUN = 16;

    final StreamInput input;
    final long[] values;
    private int next;
    private int end;

    Runs(StreamInput input, MemoryAccount memory) {
        this.input = input;
        values = memory.longs(Selection.BATCH_ROWS + MAX_RUN + OVERRUN);
    }

    /**
     * Consumes one run and returns its length. The values go to the offset, unless there are no more of them than
     * {@code unwanted}.
     */
    abstract int readRun(int offset, long unwanted);

    /** Consumes at most a batch of values and returns their offset in {@link #values}. */
    final int take(int count) {
        if (end - next < count) {
            refill(count);
        }
        next += count;
        return next - count;
    }

    final void skip(long count) {
        long left = count;
        while (left > end - next) {
            left -= end - next;
            next = 0;
            end = readRun(0, left);
        }
        next += (int) left;
    }

    final void seek(Positions positions) {
        input.seek(positions);
        next = end;
        skip(positions.next(Integer.MAX_VALUE));
    }

    final void fillSequence(int offset, int length, long first, long step) {
        long value = first;
        for (int i = offset; i < offset + length; i++) {
            values[i] = value;
            value += step;
        }
    }

    private void refill(int count) {
        int filled = end - next;
        System.arraycopy(values, next, values, 0, filled);
        while (filled < count) {
            filled += readRun(filled, 0);
        }
        next = 0;
        end = filled;
    }
}
