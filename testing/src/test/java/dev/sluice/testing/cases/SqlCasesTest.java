package dev.sluice.testing.cases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.sluice.testing.cases.SqlCase.Flag;
import dev.sluice.testing.cases.SqlCase.Outcome;
import java.io.IOException;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqlCasesTest {
    @Test
    void readsHeadersAndSql() {
        String text = """
                -- A comment.
                [one] served
                SELECT a
                FROM t

                -- Another.
                [two] handed back invalid_utf8, aggregate pushed, stock fails
                SELECT 2
                """;
        assertThat(SqlCases.parse("file", text))
                .containsExactly(
                        new SqlCase("file/one", "SELECT a\nFROM t", Outcome.SERVED, "", Set.of()),
                        new SqlCase(
                                "file/two",
                                "SELECT 2",
                                Outcome.HANDED_BACK,
                                "invalid_utf8",
                                Set.of(Flag.AGGREGATE_PUSHED, Flag.STOCK_FAILS)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT 1",
                "[a] served\n",
                "[a] handed back\nSELECT 1",
                "[a] served, sorted\nSELECT 1",
                "[a] served\nSELECT 1\n[a] served\nSELECT 2"
            })
    void refusesMalformedFiles(String text) {
        assertThatIllegalArgumentException().isThrownBy(() -> SqlCases.parse("file", text));
    }

    @Test
    void sharedCasesCoverEveryOutcome() throws IOException {
        assertThat(SqlCases.all()).extracting(SqlCase::outcome).contains(Outcome.values());
    }
}
