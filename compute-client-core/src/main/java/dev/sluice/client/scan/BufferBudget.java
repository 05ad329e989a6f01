package dev.sluice.client.scan;

import java.util.function.BooleanSupplier;

/**
 * Counts the encoded output that all tasks of a JVM hold.
 *
 * <p>Output that nobody waits for yet may fill half of the limit, and then waits for room. Output that a task waits for
 * may use all of it and never waits. So no task ever waits for another, and there can be no deadlock.
 */
final class BufferBudget {
    private long used;

    /**
     * Returns whether the bytes were reserved.
     *
     * @param limit the limit as the caller's session has it
     * @param urgent whether waiting must end. It must take no lock, and {@link #wake} must follow its turning true.
     */
    synchronized boolean reserve(long bytes, long limit, BooleanSupplier urgent) throws InterruptedException {
        while (used + bytes > limit / 2 && !urgent.getAsBoolean()) {
            wait();
        }
        if (used + bytes > limit) {
            return false;
        }
        used += bytes;
        return true;
    }

    synchronized void release(long bytes) {
        used -= bytes;
        notifyAll();
    }

    synchronized void wake() {
        notifyAll();
    }

    synchronized long used() {
        return used;
    }
}
