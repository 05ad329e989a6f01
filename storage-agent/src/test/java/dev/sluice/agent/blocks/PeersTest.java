package dev.sluice.agent.blocks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.agent.settings.PeerRule;
import dev.sluice.protocol.Replica;
import java.net.InetSocketAddress;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Matching only: nothing here is resolved or connected to. */
class PeersTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            127.0.1.0/24   | node.test | 127.0.1.7    | 9866 | 127.0.1.7
            127.0.1.0/24   | node.test | 127.0.2.7    | 9866 |
            127.0.1.0/24   | node.test | 127.0.1.7    | 22   |
            127.0.1.0/24   | node.test | 127.0.1.0/25 | 9866 |
            127.0.1.0/24   | 127.0.2.7 | 127.0.1.7    | 9866 |
            127.0.1.0/24:* | node.test | 127.0.1.7    | 1004 | 127.0.1.7
            127.0.1.7:1004 | 127.0.1.7 | 127.0.0.1    | 1004 | 127.0.1.7
            127.0.1.7:1004 | 127.0.1.7 | 127.0.0.1    | 9866 |
            node.test      | NODE.test | 127.0.2.7    | 9866 | node.test
            node.test      | node.evil | 127.0.2.7    | 9866 |
            [::1]:1004     | node.test | ::1          | 1004 | ::1
            ::1            | node.test | ::1          | 9866 | ::1
            """)
    void onlyWhatARuleMatchedIsConnectedTo(String rule, String name, String address, int port, String expected) {
        Replica replica = Replica.newBuilder()
                .setHostName(name)
                .setIpAddress(address)
                .setTransferPort(port)
                .build();

        InetSocketAddress chosen = new Peers(List.of(PeerRule.parse(rule)), 9866).addressOf(replica);

        assertThat(chosen).isEqualTo(expected == null ? null : InetSocketAddress.createUnresolved(expected, port));
    }
}
