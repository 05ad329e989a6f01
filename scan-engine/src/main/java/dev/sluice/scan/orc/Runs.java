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

    /** Set by {@link #readRun} if it has left the values of a run to {@link #decodeDeferred}. */
    boolean deferred;

    Runs(StreamInput input, MemoryAccount memory) {
        this.input = input;
        values = memory.longs(Selection.BATCH_ROWS + MAX_RUN + OVERRUN);
    }

    /**
     * Consumes one run and returns its length. The values go to the offset, unless there are no more of them than
     * {@code unwanted}.
     */
    abstract int readRun(int offset, long unwanted);

    /** Decodes some values of the last run, which started at offset 0 and was deferred. */
    void decodeDeferred(int from, int to) {
        throw new UnsupportedOperationException();
    }

    /**
     * A quicker way with the next runs than one call each. It may stop at any run, and does once the offset is at the goal.
     *
     * @return the offset after them
     */
    int readSimpleRuns(int offset, int goal) {
        return offset;
    }

    /** The same for runs of no more than this many values in all. Returns how many they had. */
    long skipSimpleRuns(long count) {
        return 0;
    }

    /** Consumes at most a batch of values and returns their offset in {@link #values}. */
    final int take(int count) {
        if (deferred) {
            deferred = count == 1 && next < end;
            if (next < end) {
                decodeDeferred(next, deferred ? next + 1 : end);
            }
        }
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
            left -= skipSimpleRuns(left);
            next = 0;
            deferred = false;
            end = left == 0 ? 0 : readRun(0, left);
        }
        next += (int) left;
    }

    final void seek(Positions positions) {
        input.seek(positions);
        next = end;
        deferred = false;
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
            filled = readSimpleRuns(filled, count);
            filled += filled < count ? readRun(filled, 0) : 0;
        }
        next = 0;
        end = filled;
    }
}
