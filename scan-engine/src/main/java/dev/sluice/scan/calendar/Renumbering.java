package dev.sluice.scan.calendar;

import dev.sluice.scan.format.ValueRange;

/** Turns a stored date or timestamp into the one that the engine reads. */
public interface Renumbering {
    /** Cuts off the microseconds. Times before 1970 become unreadable. */
    Renumbering WHOLE_MILLISECONDS = new Renumbering() {
        @Override
        public long firstUnchanged() {
            return Long.MAX_VALUE;
        }

        @Override
        public long apply(long stored) {
            return stored < 0 ? ValueRange.UNREADABLE_TIME : stored - stored % 1_000;
        }
    };

    /** Values from this one on stay as they are. */
    long firstUnchanged();

    long apply(long stored);
}
