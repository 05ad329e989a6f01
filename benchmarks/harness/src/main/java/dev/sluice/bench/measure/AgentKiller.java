package dev.sluice.bench.measure;

import dev.sluice.bench.measure.Comparison.Trial;
import dev.sluice.bench.suite.Query;
import dev.sluice.testing.cluster.Agent;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;

/** Sends SIGKILL to the agent during each run with Sluice, once it has served a unit, and restarts it afterwards. */
public final class AgentKiller implements Trial {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(20);

    private final Agent agent;
    private final Trial trial;
    private int kills;

    public AgentKiller(Agent agent, Trial trial) {
        this.agent = agent;
        this.trial = trial;
    }

    /** It can be lower than the number of runs: a query that the agent never serves causes no kill. */
    public int kills() {
        return kills;
    }

    @Override
    public Sample run(Query query, Side side) throws IOException {
        if (side != Side.SLUICE) {
            return trial.run(query, side);
        }
        double servedBefore = unitsServed();
        AtomicBoolean finished = new AtomicBoolean();
        CompletableFuture<Void> watch = CompletableFuture.runAsync(() -> {
            while (!finished.get()) {
                if (unitsServed() > servedBefore) {
                    agent.kill();
                    return;
                }
                LockSupport.parkNanos(POLL_INTERVAL.toNanos());
            }
        });
        Sample sample;
        try {
            sample = trial.run(query, side);
        } finally {
            finished.set(true);
            watch.join();
        }
        if (!agent.isRunning()) {
            kills++;
            agent.restart();
        }
        return sample;
    }

    private double unitsServed() {
        try {
            return agent.metric("sluice_agent_units_total", "outcome=\"served\"");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
