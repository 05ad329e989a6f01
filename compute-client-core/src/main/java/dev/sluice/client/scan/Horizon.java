package dev.sluice.client.scan;

import java.util.function.BooleanSupplier;

/** Until when a task is busy with what it has, which is time that an agent gets for free. */
final class Horizon {
    private long busyUntil = System.nanoTime();
    private long moves;

    synchronized void busyFor(double nanos) {
        busyUntil = System.nanoTime() + (long) nanos;
        moves++;
        notifyAll();
    }

    synchronized long remainingNanos() {
        return Math.max(0, busyUntil - System.nanoTime());
    }

    synchronized long moves() {
        return moves;
    }

    /** The rules for {@code urgent} are those of {@link BufferBudget#reserve}. */
    synchronized void awaitMoveAfter(long seenMoves, BooleanSupplier urgent) throws InterruptedException {
        while (moves == seenMoves && !urgent.getAsBoolean()) {
            wait();
        }
    }

    synchronized void wake() {
        notifyAll();
    }
}
