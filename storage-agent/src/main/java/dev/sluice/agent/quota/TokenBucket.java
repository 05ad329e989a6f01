package dev.sluice.agent.quota;

import java.time.Duration;

/** An allowance that is spent first and waited for afterwards, because the cost of work is known only once it is done. */
final class TokenBucket {
    private final double perNano;
    private final double maxSaved;
    private final double maxOwed;
    private double balance;
    private long settledAt;

    /**
     * Starts full.
     *
     * @param burst how long an idle bucket keeps filling
     * @param longestDebt debt that would take longer than this to repay is forgiven
     */
    TokenBucket(double perSecond, Duration burst, Duration longestDebt, long now) {
        perNano = perSecond / 1e9;
        maxSaved = perNano * (double) burst.toNanos();
        maxOwed = perNano * (double) longestDebt.toNanos();
        balance = maxSaved;
        settledAt = now;
    }

    /** What was left at the last charge, negative in debt. */
    synchronized double balance() {
        return balance;
    }

    /** Charges what was used since the last call, and returns the nanoseconds until nothing is owed. */
    synchronized long spend(double amount, long now) {
        long elapsed = Math.max(0, now - settledAt);
        settledAt += elapsed;
        balance = Math.clamp(balance + perNano * (double) elapsed - amount, -maxOwed, maxSaved);
        return balance >= 0 ? 0 : (long) (-balance / perNano);
    }
}
