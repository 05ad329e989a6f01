package dev.sluice.agent.quota;

import java.util.concurrent.locks.LockSupport;

/** The passing of time, which tests replace. */
public interface Ticker {
    Ticker SYSTEM = new Ticker() {
        @Override
        public long nanos() {
            return System.nanoTime();
        }

        @Override
        public void pause(long nanos) {
            LockSupport.parkNanos(nanos);
        }
    };

    long nanos();

    /** May return early. */
    void pause(long nanos);
}
