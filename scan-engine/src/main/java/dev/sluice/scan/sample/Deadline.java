package dev.sluice.scan.sample;

import java.util.function.LongSupplier;

/** A stretch of time that is shared out over the places of a sample. */
public final class Deadline {
    private final LongSupplier clock;
    private final long start;
    private final long nanos;

    /** It starts now. */
    public Deadline(LongSupplier nanoClock, long nanos) {
        this(nanoClock, nanoClock.getAsLong(), nanos);
    }

    private Deadline(LongSupplier clock, long start, long nanos) {
        this.clock = clock;
        this.start = start;
        this.nanos = nanos;
    }

    boolean hasPassed() {
        return clock.getAsLong() - start >= nanos;
    }

    /** With the same start, and this many times the length. */
    Deadline scaled(double factor) {
        return new Deadline(clock, start, (long) ((double) nanos * factor));
    }

    /** From now on, for this share of the time that is left. */
    Deadline shareOfRest(double share) {
        long now = clock.getAsLong();
        return new Deadline(clock, now, (long) ((double) (nanos - (now - start)) * share));
    }
}
