package dev.sluice.agent.quota;

import java.util.concurrent.atomic.AtomicLong;

/** Time that passes only in pauses. */
final class TestingTicker implements Ticker {
    static final long MILLISECOND = 1_000_000;
    static final long SECOND = 1_000 * MILLISECOND;

    private final AtomicLong now = new AtomicLong();

    @Override
    public long nanos() {
        return now.get();
    }

    @Override
    public void pause(long nanos) {
        now.addAndGet(nanos);
    }
}
