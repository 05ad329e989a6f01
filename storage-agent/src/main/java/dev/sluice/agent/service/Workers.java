package dev.sluice.agent.service;

import dev.sluice.agent.quota.CpuQuota;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.atomic.LongAdder;

/**
 * The threads that all scanning happens on. A few scans take turns, so that a short one is not stuck behind a long one.
 * The rest wait unopened, because a scan holds memory from its first turn on.
 */
public final class Workers {
    private static final int SCANS_PER_WORKER = 4;
    private static final int MAX_WAITING = 1024;

    private final CpuQuota quota;
    private final int count;
    private final Queue<Runnable> takingTurns = new ArrayDeque<>();
    private final Queue<Runnable> waiting = new ArrayDeque<>();
    private final LongAdder steps = new LongAdder();

    public Workers(CpuQuota quota) {
        this.quota = quota;
        count = quota.workerThreads();
        for (int index = 0; index < count; index++) {
            Thread thread = new Thread(this::work, "sluice-worker-" + index);
            thread.setDaemon(true);
            thread.start();
        }
    }

    public int count() {
        return count;
    }

    public synchronized int waiting() {
        return waiting.size() + takingTurns.size();
    }

    /** False if too many scans are waiting already. */
    synchronized boolean admit(Runnable firstTurn) {
        if (waiting.size() >= MAX_WAITING) {
            return false;
        }
        waiting.add(firstTurn);
        notifyAll();
        return true;
    }

    synchronized void resume(Runnable nextTurn) {
        fillRound();
        takingTurns.add(nextTurn);
        notifyAll();
    }

    void countStep() {
        steps.increment();
        quota.pace();
    }

    long steps() {
        return steps.sum();
    }

    private void work() {
        try {
            while (true) {
                next().run();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized Runnable next() throws InterruptedException {
        while (takingTurns.isEmpty() && waiting.isEmpty()) {
            wait();
        }
        return takingTurns.isEmpty() ? waiting.remove() : takingTurns.remove();
    }

    /** Lets waiting scans in ahead of one that has had its turn, as far as the round has room. */
    private void fillRound() {
        while (!waiting.isEmpty() && takingTurns.size() < (SCANS_PER_WORKER - 1) * count) {
            takingTurns.add(waiting.remove());
        }
    }
}
