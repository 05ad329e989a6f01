package dev.sluice.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.cluster.Agent;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Agents that are absent, die or freeze change neither the answer nor the success of any task. */
@ExtendWith(Testbed.Resolver.class)
final class AgentFailureIT {
    /** The function stays in Spark, where it sees the first served row while most are still with the agent. */
    private static final String QUERY = """
            SELECT count(*), sum(id), bit_xor(a), bit_xor(b) FROM parquet.`/failure/large` WHERE id > 0 AND trip(id)""";

    private static final AtomicReference<Fault> AT_FIRST_ROW = new AtomicReference<>();

    private interface Fault {
        void inject() throws IOException;
    }

    private final Testbed testbed;
    private final List<Agent> agents;
    private final Session session;

    AgentFailureIT(Testbed testbed) {
        this.testbed = testbed;
        agents = testbed.cluster.agents();
        session = testbed.session("spark.sql.files.minPartitionNum", "1", "spark.sluice.buffer-size", "2m");
        session.spark().udf().register("trip", (UDF1<Long, Boolean>) id -> trip(), DataTypes.BooleanType);
        // One block on all three DataNodes, with far more output than the buffers between agent and task hold.
        session.spark()
                .range(0, 2_000_000, 1, 1)
                .selectExpr("id", "xxhash64(id) AS a", "xxhash64(id, 1) AS b")
                .write()
                .mode(SaveMode.Ignore)
                .options(ScratchTable.rowGroupsOf(20_000))
                .option("dfs.blocksize", 64 << 20)
                .parquet("/failure/large");
    }

    @AfterEach
    void restoreAgents() throws IOException {
        testbed.cluster.startAgents();
        testbed.awaitAgents();
    }

    @Test
    void survivesTheDeathOfOneAgentThenOfAllAndUsesThemWhenTheyReturn() throws IOException {
        Run stock = session.runStock(QUERY);
        List<Double> before = bytesSent();

        AT_FIRST_ROW.set(() -> {
            List<Double> now = bytesSent();
            for (int index = 0; index < agents.size(); index++) {
                if (now.get(index) > before.get(index)) {
                    agents.get(index).kill();
                }
            }
        });
        session.run(QUERY).assertSameAs(stock, false).assertServed();
        assertThat(agents).filteredOn(Agent::isRunning).hasSize(2);

        AT_FIRST_ROW.set(() -> agents.forEach(Agent::kill));
        Run killed = session.run(QUERY).assertSameAs(stock, false);
        assertThat(killed.metric("unitsServed")).isPositive();
        assertThat(killed.handedBack()).containsOnlyKeys("agent_unavailable");

        Run stopped = session.compare("SELECT pt_d, count(*), sum(bytes) FROM events GROUP BY pt_d");
        assertThat(stopped.metric("unitsServed")).isZero();
        assertThat(stopped.handedBack()).containsOnlyKeys("agent_unavailable");
    }

    @Test
    void survivesAgentsThatFreezeInMidQuery() throws IOException {
        Run stock = session.runStock(QUERY);
        AT_FIRST_ROW.set(() -> {
            for (Agent agent : agents) {
                agent.freeze();
            }
        });
        session.spark().conf().set("spark.sluice.agent-timeout", "3s");
        try {
            Run run = session.run(QUERY).assertSameAs(stock, false);

            assertThat(run.metric("unitsServed")).isPositive();
            assertThat(run.handedBack()).containsOnlyKeys("agent_timeout");
        } finally {
            for (Agent agent : agents) {
                agent.thaw();
            }
        }
    }

    @Test
    void suppliesTheFooterToAgentsWithoutPeers() throws IOException {
        agents.forEach(Agent::kill);
        try {
            testbed.cluster.startAgents(Agent.NO_PEERS);
            testbed.awaitAgents();
            // The footer is in the last block. Each split is one block, and each block is on one DataNode.
            session.spark().conf().set("spark.sql.files.maxPartitionBytes", "128k");

            Run run = session.compare("SELECT id, quantity FROM items WHERE quantity < 9", true);

            assertThat(run.metric("unitsServed")).isGreaterThan(run.metric("unitsHandedBack"));
            assertThat(run.handedBack().keySet()).isSubsetOf("remote_block");
        } finally {
            agents.forEach(Agent::kill);
        }
    }

    private List<Double> bytesSent() throws IOException {
        List<Double> bytes = new ArrayList<>();
        for (Agent agent : agents) {
            bytes.add(agent.metric("sluice_agent_sent_bytes_total"));
        }
        return bytes;
    }

    private static boolean trip() throws IOException {
        Fault fault = AT_FIRST_ROW.getAndSet(null);
        if (fault != null) {
            fault.inject();
        }
        return true;
    }
}
