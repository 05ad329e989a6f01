package dev.sluice.agent.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "memory=2g\ncpu=3\n",
                "\ufeffmemory = 2 GiB  \r\n\r\n# cores\r\ncpu: 3",
                "  cpu 3.0\t\nmemory=2048MB"
            })
    void aFileMeansTheSameHoweverItWasSaved(String text) throws IOException, StartupException {
        Settings settings = Settings.load(Files.writeString(folder.resolve("agent.properties"), text), Map.of());

        assertThat(settings.memory()).isEqualTo(2L << 30);
        assertThat(settings.cpu()).isEqualTo(3);
        assertThat(settings.port()).isEqualTo(7420);
        assertThat(settings.httpPort()).isEqualTo(7421);
    }

    @Test
    void aSizeIsLeftToTheAgentUnlessItIsGiven() throws StartupException {
        Settings settings = Settings.load(null, Map.of("memory", "Auto "));

        assertThat(settings.cpu()).isNull();
        assertThat(settings.memory()).isNull();
    }

    @Test
    void theCommandLineOverridesTheFile() throws IOException, StartupException {
        Path file = Files.writeString(folder.resolve("agent.properties"), "port=1000");

        assertThat(Settings.load(file, Map.of("port", "2000")).port()).isEqualTo(2000);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            http_port | 1           | unknown setting 'http_port'; did you mean 'http-port'?
            cpu       | 0           | setting 'cpu' is '0': expected a number of cores
            cpu       | 0.01        | from 0.05 to 1024
            cpu       | 1,5         | setting 'cpu' is '1,5'
            memory    | 2t          | setting 'memory' is '2t': expected at most 1t
            memory    | lots        | expected a size such as 512m
            port      | 70000       | expected a port from 1 to 65535
            peers     | a, 10.1     | '10.1' is not a host name, an address or a CIDR range
            peers     | 10.0.0.0/40 | '10.0.0.0/40' is not
            peers     | *           | '*' is not
            """)
    void aBadSettingIsNamed(String name, String value, String message) {
        assertThatExceptionOfType(StartupException.class)
                .isThrownBy(() -> Settings.load(null, Map.of(name, value)))
                .withMessageContaining(message);
    }
}
