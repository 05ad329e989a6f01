package dev.sluice.testing.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.protocol.ScanRequest;
import dev.sluice.testing.cluster.Agent;
import dev.sluice.testing.cluster.Cluster;
import dev.sluice.testing.hdfs.Placement;
import dev.sluice.testing.tables.SharedTable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.LongStream;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.junit.jupiter.api.Test;

class QuotaIT {
    private static final int SCANS = 64;
    private static final String ITEMS = SharedTable.ITEMS.path() + "/data.parquet";
    private static final List<Long> IDS = LongStream.range(0, 12_000).boxed().toList();

    @Test
    void aSmallAgentServesManyScansAtOnceWithinItsMemory() throws Exception {
        ExecutorService clients = Executors.newFixedThreadPool(SCANS);
        try (Cluster cluster = Cluster.startWithSharedTables(Path.of("target/quota-it"));
                DistributedFileSystem hdfs = Placement.connect(cluster.clientSettings())) {
            Agent agent = cluster.agents().get(0);
            agent.start(Map.of("cpu", "0.5", "memory", "512m"));
            ScanRequest request = Requests.wholeFile(hdfs, ITEMS, agent, Requests.idsWithText(3))
                    .build();
            Callable<List<Long>> scan = () -> {
                try (Connection connection = new Connection(agent, cluster.agentPort())) {
                    return connection.scan(request).committedValues();
                }
            };

            for (Future<List<Long>> ids : clients.invokeAll(Collections.nCopies(SCANS, scan))) {
                assertThat(ids.get()).isEqualTo(IDS);
            }

            assertThat(agent.metric("sluice_agent_quota_cores")).isEqualTo(0.5);
            assertThat(agent.metric("sluice_agent_quota_memory_bytes")).isEqualTo(512 << 20);
            assertThat(agent.metric("jvm_memory_max_bytes", "area=\"heap\"")).isLessThan(320 << 20);
            assertThat(agent.peakResidentMemory()).isLessThan(512 << 20);
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> agent.metric("sluice_agent_reserved_bytes") == 0
                            && agent.metric("sluice_agent_unsent_bytes") == 0);
        } finally {
            clients.shutdownNow();
        }
    }
}
