package dev.sluice.client.scan;

import dev.sluice.protocol.Reason;
import java.nio.ByteBuffer;
import java.util.List;

/** The next piece of a task's input: rows that an agent served, or ranges that the engine reads itself. */
public abstract class Segment {
    private Segment() {}

    /** One batch of a committed unit. */
    public static final class Served extends Segment {
        private final ByteBuffer batch;

        Served(ByteBuffer batch) {
            this.batch = batch;
        }

        /** For the reader that {@link PushedScan#newBatchReader} makes. */
        public ByteBuffer batch() {
            return batch;
        }
    }

    /** Consecutive ranges, at most one per split, that the engine can read in one go. */
    public static final class Fallback extends Segment {
        private final List<Range> ranges;

        Fallback(List<Range> ranges) {
            this.ranges = ranges;
        }

        public List<Range> ranges() {
            return ranges;
        }
    }

    /** Part or all of a split. It is itself a valid split for the engine's reader. */
    public static final class Range {
        private final int splitIndex;
        private final long start;
        private final long end;
        private final Reason reason;

        Range(int splitIndex, long start, long end, Reason reason) {
            this.splitIndex = splitIndex;
            this.start = start;
            this.end = end;
            this.reason = reason;
        }

        /** The split's position in the list that the reader was given. */
        public int splitIndex() {
            return splitIndex;
        }

        public long start() {
            return start;
        }

        public long end() {
            return end;
        }

        /** Of the first unit, if the range joins several. {@link ScanCounters} has them all. */
        public Reason reason() {
            return reason;
        }
    }
}
