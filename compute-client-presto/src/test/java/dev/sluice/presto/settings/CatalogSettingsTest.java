package dev.sluice.presto.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class CatalogSettingsTest {
    @Test
    void hiveGetsOnlyItsOwnProperties() {
        assertThat(new CatalogSettings(Map.of("hive.metastore", "file", "sluice.port", "7000")).hiveProperties())
                .containsOnlyKeys("hive.metastore");
    }

    @Test
    void aPropertyAsPeopleTypeItIsTakenOrNamed() {
        assertThat(new CatalogSettings(Map.of("sluice.mode", " Always "))
                        .withSessionProperties(List.of())
                        .get(0)
                        .getDefaultValue())
                .isEqualTo("always");
        assertThatThrownBy(() -> new CatalogSettings(Map.of("sluice.max_selectivity", "0.5")))
                .hasMessageContainingAll("sluice.max_selectivity", "sluice.max-selectivity");
        assertThatThrownBy(() -> new CatalogSettings(Map.of("sluice.port", "x")))
                .hasMessageContaining("sluice.port");
    }
}
