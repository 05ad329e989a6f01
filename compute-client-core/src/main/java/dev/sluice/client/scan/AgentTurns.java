package dev.sluice.client.scan;

import java.util.HashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;

/**
 * Keeps prefetch out of the way. An agent serves calls roughly in order of arrival, so a split that nobody waits for
 * yet is sent only while this JVM has little else running there. Small splits overlap; large ones fill idle time.
 */
final class AgentTurns {
    private static final long BUSY_BYTES = 16L << 20;

    private final Map<String, Long> runningBytes = new HashMap<>();

    /** The rules for {@code urgent} are those of {@link BufferBudget#reserve}. */
    synchronized void enter(String host, long splitBytes, BooleanSupplier urgent) throws InterruptedException {
        while (runningBytes.getOrDefault(host, 0L) >= BUSY_BYTES && !urgent.getAsBoolean()) {
            wait();
        }
        runningBytes.merge(host, splitBytes, Long::sum);
    }

    synchronized void leave(String host, long splitBytes) {
        runningBytes.merge(host, -splitBytes, Long::sum);
        notifyAll();
    }

    synchronized void wake() {
        notifyAll();
    }
}
