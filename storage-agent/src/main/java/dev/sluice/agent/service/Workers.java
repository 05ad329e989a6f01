package dev.sluice.agent.service;

import dev.sluice.agent.admission.FairQueue;
import dev.sluice.agent.quota.CpuQuota;
import java.util.concurrent.atomic.LongAdder;

/** The threads that all scanning happens on, in turns and within the CPU quota. */
public final class Workers {
    private static final int SCANS_PER_WORKER = 4;
    private static final int MAX_WAITING = 1024;

    private final CpuQuota quota;
    private final int count;
    private final FairQueue<Runnable> turns;
    private final LongAdder steps = new LongAdder();

    public Workers(CpuQuota quota) {
        this.quota = quota;
        count = quota.workerThreads();
        turns = new FairQueue<>(SCANS_PER_WORKER * count);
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
        return turns.size();
    }

    CpuQuota quota() {
        return quota;
    }

    /** False if too many scans are waiting already. */
    synchronized boolean admit(long query, Runnable firstTurn) {
        if (turns.size() >= MAX_WAITING) {
            return false;
        }
        turns.addFirstTurn(query, firstTurn);
        notifyAll();
        return true;
    }

    synchronized void resume(long query, Runnable nextTurn) {
        turns.addNextTurn(query, nextTurn);
        notifyAll();
    }

    /** Pauses for the quota, but too briefly for clients to take the workers for stuck. Returns for how long. */
    long beginStep() {
        steps.increment();
        return quota.pace();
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
        Runnable turn = turns.poll();
        while (turn == null) {
            wait();
            turn = turns.poll();
        }
        return turn;
    }
}
