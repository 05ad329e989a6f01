package dev.sluice.bench.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.sluice.bench.BenchException;
import dev.sluice.bench.measure.Comparison;
import dev.sluice.bench.measure.Side;
import dev.sluice.bench.measure.Testbed;
import dev.sluice.bench.runner.Engine.Format;
import dev.sluice.bench.suite.Query;
import dev.sluice.bench.suite.Suite;
import dev.sluice.bench.suite.TpchSuite;
import dev.sluice.testing.Folders;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** All 22 queries, on the shipped jar and a real agent. */
class TpchIT {
    /** The scale for which the generator's library ships the answers. */
    private static final Suite SUITE = TpchSuite.at(0.01);

    private static Testbed testbed;

    @BeforeAll
    static void start() throws IOException {
        Path folder = Path.of("target/tpch-it").toAbsolutePath();
        Folders.delete(folder);
        testbed = Testbed.onLoopback(folder, Testbed.Setup.SPARK);
        testbed.generate(SUITE.tables(), Format.PARQUET);
        testbed.register(SUITE.tables(), Format.PARQUET);
        testbed.agent().start();
    }

    @AfterAll
    static void stop() {
        testbed.close();
    }

    static List<Named<Query>> queries() {
        return SUITE.queries().stream()
                .map(query -> Named.of(query.name(), query))
                .toList();
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("queries")
    void givesStocksResultWithTheAgentServing(Query query) throws IOException {
        Comparison comparison = new Comparison(query);
        comparison.measure((asked, side) -> testbed.run(asked.sql(), side.mode("always")), 1, false);

        assertThat(comparison.difference()).isEmpty();
        assertThat(comparison.failedTasks()).isZero();
        assertThat(comparison.samples(Side.STOCK).get(0).answer().pushdown().unitsServed())
                .isZero();
        assertThat(comparison.pushdown().unitsServed()).isPositive();
        assertThat(comparison.pushdown().unitsHandedBack()).isEmpty();
    }

    /** An independent check of the generated decimals and dates, and of the two queries whose syntax is adapted. */
    @ParameterizedTest
    @CsvSource({"q6", "q15"})
    void stockGivesThePublishedAnswer(String name) throws IOException {
        List<Object> row = testbed.run(SUITE.query(name).sql(), "off")
                .answer()
                .result()
                .rows()
                .get(0);
        try (InputStream published = TpchTable.class.getResourceAsStream("queries/" + name + ".result")) {
            assertThat(new String(published.readAllBytes(), UTF_8))
                    .contains(row.get(row.size() - 1).toString());
        }
    }

    @Test
    void tablesAreKeptBetweenRuns() throws IOException {
        assertThat(testbed.generate(SUITE.tables(), Format.PARQUET)).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            DROP VIEW nation | Only a query
            WITH n AS (SELECT 1) INSERT INTO nation SELECT * FROM n | Only a query
            SELECT FROM WHERE ( | PARSE_SYNTAX_ERROR
            SELECT * FROM nowhere; | TABLE_OR_VIEW_NOT_FOUND
            """)
    void refusesWhatIsNotAValidQuery(String sql, String message) {
        assertThatExceptionOfType(BenchException.class)
                .isThrownBy(() -> testbed.runner().validate(sql))
                .withMessageContaining(message);
    }
}
