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

/** Sends SIGKILL to the agent during each run of its side, once it has served a unit, and restarts it afterwards. */
final class AgentKiller implements Trial {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(20);

    private final Agent agent;
    private final Side victim;
    private final Trial trial;
    private final Runnable onKill;

    AgentKiller(Agent agent, Side victim, Trial trial, Runnable onKill) {
        this.agent = agent;
        this.victim = victim;
        this.trial = trial;
        this.onKill = onKill;
    }

    @Override
    public Sample run(Query query, Side side) throws IOException {
        if (!side.equals(victim)) {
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
            onKill.run();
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
