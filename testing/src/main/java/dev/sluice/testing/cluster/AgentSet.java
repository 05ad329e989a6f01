package dev.sluice.testing.cluster;

import java.util.List;

/**
 * An agent for each DataNode. A client chooses among a cluster's sets by its {@code sluice.port}.
 *
 * @param port where each agent listens, at its own address
 * @param agents in the order of the layout's hosts
 */
public record AgentSet(int port, List<Agent> agents) {}
