package dev.sluice.bench.measure;

import dev.sluice.bench.measure.Comparison.Trial;
import dev.sluice.testing.cluster.Agent;
import dev.sluice.testing.cluster.AgentSet;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * A side whose agents are kept in one state. They have a port of their own, so what the client learns about them does
 * not touch the other sides of the run.
 */
public final class AgentsInState {
    private final AgentState state;
    private final List<Agent> running;
    private final Side side;
    private int kills;

    public AgentsInState(AgentState state, String mode, Rig rig) throws IOException {
        AgentSet set = rig.addAgents();
        this.state = state;
        this.running = switch (state) {
            case STOPPED -> List.of();
            case ON_ONE -> set.agents().subList(0, 1);
            default -> set.agents();
        };
        Side plain = Side.of(state.toString(), mode, set);
        // No unit fits a buffer of one byte, so the agent starts on each and then hands it back.
        this.side = state == AgentState.HAND_BACK ? plain.with("sluice.buffer-size", "1") : plain;
        rig.start(running, Map.of());
    }

    public Side side() {
        return side;
    }

    /** Agents freeze only after the warm-up, so that the measured runs pay for finding it out. */
    public void beginMeasuring() throws IOException {
        for (Agent agent : toFreeze()) {
            agent.freeze();
        }
    }

    public void endMeasuring() throws IOException {
        for (Agent agent : toFreeze()) {
            if (agent.isRunning()) {
                agent.thaw();
            }
        }
    }

    /** Adds to a trial what has to happen during this side's measured runs. */
    public Trial around(Trial trial) {
        return state == AgentState.KILLED ? new AgentKiller(running.get(0), side, trial, () -> kills++) : trial;
    }

    /** So far. A query that the agent never serves causes no kill. */
    public int kills() {
        return kills;
    }

    /** What the agents have read so far from DataNodes other than their own. Frozen and killed ones cannot tell. */
    public long peerBytes() throws IOException {
        double bytes = 0;
        if (state != AgentState.FROZEN && state != AgentState.KILLED) {
            for (Agent agent : running) {
                bytes += agent.metric("sluice_agent_peer_read_bytes_total");
            }
        }
        return Math.round(bytes);
    }

    private List<Agent> toFreeze() {
        return state == AgentState.FROZEN ? running : List.of();
    }
}
