package dev.sluice.agent.hadoop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.sluice.agent.settings.PeerRule;
import dev.sluice.agent.settings.StartupException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HadoopSiteTest {
    @TempDir
    Path folder;

    @Test
    void aDataNodeOnEveryAddressIsReadOverLoopback() throws IOException, StartupException {
        assertThat(site(Map.of()).dataNodeAddress()).isEqualTo(InetSocketAddress.createUnresolved("127.0.0.1", 9866));
        assertThat(site(Map.of("dfs.datanode.address", "127.0.0.2:1004")).dataNodeAddress())
                .isEqualTo(InetSocketAddress.createUnresolved("127.0.0.2", 1004));
    }

    @Test
    void hadoopsHostFilesNamePeers() throws IOException, StartupException {
        Files.writeString(folder.resolve("workers"), "# rack 1\r\none.test\r\n");
        Path plain = Files.writeString(folder.resolve("include"), "two.test three.test:1004\n");
        Path json = Files.writeString(folder.resolve("hosts.json"), "[{\"hostName\": \"four.test\"}]");

        assertThat(site(Map.of("dfs.hosts", plain.toString())).knownHosts())
                .extracting(PeerRule::host)
                .containsExactlyInAnyOrder("one.test", "two.test", "three.test");
        assertThat(site(Map.of(
                                "dfs.hosts",
                                json.toString(),
                                "dfs.namenode.hosts.provider.classname",
                                "org.apache.hadoop.hdfs.server.blockmanagement.CombinedHostFileManager"))
                        .knownHosts())
                .extracting(PeerRule::host)
                .containsExactly("one.test", "four.test");
    }

    @Test
    void theAgentDoesNotStartWhereItWouldExposeTokens() {
        Map.of("hadoop.security.authentication", "kerberos", "dfs.encrypt.data.transfer", "true")
                .forEach((name, value) -> assertThatExceptionOfType(StartupException.class)
                        .isThrownBy(() -> site(Map.of(name, value)))
                        .withMessageContaining("no TLS"));
    }

    @Test
    void aFolderWithoutConfigurationNamesTheSetting() {
        assertThatExceptionOfType(StartupException.class)
                .isThrownBy(() -> HadoopSite.load(folder))
                .withMessageContaining("set hadoop-conf");
    }

    private HadoopSite site(Map<String, String> properties) throws IOException, StartupException {
        StringBuilder xml = new StringBuilder("<configuration>");
        properties.forEach((name, value) ->
                xml.append("<property><name>%s</name><value>%s</value></property>".formatted(name, value)));
        Files.writeString(folder.resolve("hdfs-site.xml"), xml + "</configuration>");
        return HadoopSite.load(folder);
    }
}
