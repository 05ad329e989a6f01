package dev.sluice.client.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class ClientSettingsTest {
    @Test
    void hasDefaults() {
        ClientSettings settings = parse(Map.of());

        assertThat(settings.mode()).isEqualTo(Mode.AUTO);
        assertThat(settings.port()).isEqualTo(7420);
        assertThat(settings.minFileBytes()).isEqualTo(128 << 10);
        assertThat(settings.agentTimeout()).isEqualTo(Duration.ofSeconds(3));
        assertThat(settings.bufferBytes())
                .isEqualTo(Math.min(256 << 20, Runtime.getRuntime().maxMemory() / 8));
        assertThat(settings.outputBound().getMaxSelectivity()).isEqualTo(0.8);
    }

    @Test
    void alwaysSkipsTheCostDecisionsButKeepsTheMemoryBound() {
        ClientSettings settings = parse(Map.of("x.sluice.mode", " Always ", "x.sluice.buffer-size", "64m"));

        assertThat(settings.minFileBytes()).isZero();
        assertThat(settings.outputBound().getMaxSelectivity()).isZero();
        assertThat(settings.outputBound().getMaxUnitBytes()).isEqualTo(16 << 20);
    }

    @Test
    void neverSendsTheUnitBoundThatMeansNone() {
        assertThat(parse(Map.of("x.sluice.buffer-size", "1")).outputBound().getMaxUnitBytes())
                .isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({
        "mode, sometimes",
        "port, 0",
        "port, 65536",
        "port, http",
        "max-selectivity, 0",
        "max-selectivity, 80",
        "max-selectivity, NaN",
        "buffer-size, -1",
        "min-file-size, big",
        "agent-timeout, 3",
        "agent-timeout, 0s"
    })
    void namesAMalformedSetting(String name, String value) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> parse(Map.of("x.sluice." + name, value)))
                .withMessageStartingWith("Invalid value '%s' for x.sluice.%s: expected", value, name);
    }

    private static ClientSettings parse(Map<String, String> values) {
        return new ClientSettings("x.", values::get);
    }
}
