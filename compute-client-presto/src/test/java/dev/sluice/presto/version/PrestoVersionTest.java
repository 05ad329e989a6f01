package dev.sluice.presto.version;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

final class PrestoVersionTest {
    @Test
    void acceptsOnlyTheReleaseThatItIsBuiltFor() {
        assertThatCode(PrestoVersion::requireSupported).doesNotThrowAnyException();
        assertThatThrownBy(() -> PrestoVersion.requireSame("0.287", "0.294"))
                .hasMessageContainingAll(
                        "built for Presto 0.287", "this is Presto 0.294", "connector.name=hive-hadoop2");
    }
}
