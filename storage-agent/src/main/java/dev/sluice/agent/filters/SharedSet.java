package dev.sluice.agent.filters;

import dev.sluice.scan.join.KeyMatcher;
import dev.sluice.scan.memory.MemoryAccount;
import java.util.concurrent.atomic.AtomicInteger;

/** A stored key set. Its memory stays charged until the store and every scan that uses it have let go. */
final class SharedSet {
    final KeyMatcher matcher;
    final int bytes;

    private final MemoryAccount memory;
    private final AtomicInteger holders = new AtomicInteger(1);

    /** The caller is the first holder. */
    SharedSet(KeyMatcher matcher, MemoryAccount memory) {
        this.matcher = matcher;
        this.memory = memory;
        bytes = (int) memory.reserved();
    }

    /** False if it is too late. */
    boolean hold() {
        return holders.updateAndGet(count -> count == 0 ? 0 : count + 1) > 0;
    }

    void release() {
        if (holders.decrementAndGet() == 0) {
            memory.close();
        }
    }
}
