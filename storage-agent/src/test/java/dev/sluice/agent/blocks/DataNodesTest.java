package dev.sluice.agent.blocks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.sluice.agent.hadoop.DataNodeClient;
import dev.sluice.agent.monitoring.Metrics;
import dev.sluice.agent.quota.ReadQuota;
import dev.sluice.agent.quota.Ticker;
import dev.sluice.agent.settings.PeerRule;
import dev.sluice.protocol.Block;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Replica;
import dev.sluice.scan.failure.RefusalException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.List;
import org.junit.jupiter.api.Test;

class DataNodesTest {
    @Test
    void aPeerThatNeverAnswersIsNotAskedAgain() throws IOException {
        try (ServerSocket frozen = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            String host = frozen.getInetAddress().getHostAddress();
            int port = frozen.getLocalPort();
            DataNodes dataNodes = new DataNodes(
                    new DataNodeClient(1),
                    InetSocketAddress.createUnresolved(host, port),
                    new Peers(List.of(PeerRule.parse(host)), port),
                    new Metrics(() -> 0, () -> 0),
                    new ReadQuota(1, Ticker.SYSTEM));
            Block block = Block.newBuilder()
                    .setLength(1)
                    .addPeers(Replica.newBuilder().setIpAddress(host).setTransferPort(port))
                    .build();
            assertThat(dataNodes.canReach(block)).isTrue();

            assertThatExceptionOfType(RefusalException.class)
                    .isThrownBy(() -> dataNodes.read(block, 0, new byte[1], 0, 1))
                    .satisfies(
                            failure -> assertThat(failure.refusal().getReason()).isEqualTo(Reason.READ_FAILED));

            assertThat(dataNodes.canReach(block)).isFalse();
        }
    }
}
