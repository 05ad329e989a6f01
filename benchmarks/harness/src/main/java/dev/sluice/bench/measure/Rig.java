package dev.sluice.bench.measure;

import dev.sluice.bench.BenchException;
import dev.sluice.bench.network.Link;
import dev.sluice.bench.network.Network;
import dev.sluice.bench.runner.Plan;
import dev.sluice.bench.runner.Workload;
import dev.sluice.testing.cluster.Agent;
import dev.sluice.testing.cluster.AgentSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a command measures with: a testbed whose tables are ready, its network, and the agents that it asks for. */
public final class Rig {
    private final Testbed testbed;
    private final Network network;
    private final Map<String, String> agentSettings;
    private final List<Agent> started = new ArrayList<>();

    /** The user's agent settings apply to every agent. */
    public Rig(Testbed testbed, Network network, Map<String, String> agentSettings) {
        this.testbed = testbed;
        this.network = network;
        this.agentSettings = agentSettings;
    }

    /** Agents on a port of their own, of which none runs yet. */
    public AgentSet addAgents() throws IOException {
        return testbed.addAgents();
    }

    /** Agents on a port of their own, all running. */
    public AgentSet startAgents(Map<String, String> settings) throws IOException {
        AgentSet set = addAgents();
        start(set.agents(), settings);
        return set;
    }

    public void start(List<Agent> agents, Map<String, String> settings) throws IOException {
        Map<String, String> merged = new HashMap<>(agentSettings);
        merged.putAll(settings);
        for (Agent agent : agents) {
            agent.start(merged);
            started.add(agent);
        }
    }

    public void shape(Link link) throws IOException {
        network.shape(link);
    }

    public Sample run(Workload workload, Side side) throws IOException {
        return testbed.run(workload, side, network::bytesMoved);
    }

    public Plan plan(String sql, Side side) throws IOException {
        return testbed.runner().plan(sql, side.settings());
    }

    /** The engine hides the loss of an agent, so it has to be looked for. */
    public void requireAgentsAlive() {
        if (!started.stream().allMatch(Agent::isRunning)) {
            throw new BenchException("An agent ended during the run, so these figures are not what was asked for.");
        }
    }
}
