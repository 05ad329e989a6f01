package dev.sluice.bench.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.sluice.bench.BenchException;
import dev.sluice.bench.measure.Comparison;
import dev.sluice.bench.measure.Side;
import dev.sluice.bench.measure.Testbed;
import dev.sluice.bench.measure.Verdict;
import dev.sluice.bench.report.ScanEstimate;
import dev.sluice.bench.runner.Engine.Format;
import dev.sluice.bench.runner.Pushdown;
import dev.sluice.bench.runner.ScanReport;
import dev.sluice.bench.runner.Workload;
import dev.sluice.bench.suite.Query;
import dev.sluice.bench.suite.Suite;
import dev.sluice.bench.suite.SweepSuite;
import dev.sluice.bench.suite.TpchSuite;
import dev.sluice.testing.Folders;
import dev.sluice.testing.cluster.AgentSet;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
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
    private static Side always;

    @BeforeAll
    static void start() throws IOException {
        Path folder = Path.of("target/tpch-it").toAbsolutePath();
        Folders.delete(folder);
        testbed = Testbed.onLoopback(folder, Testbed.Setup.SPARK);
        testbed.generate(SUITE.tables(), Format.PARQUET);
        testbed.register(SUITE.tables(), Format.PARQUET);
        AgentSet agents = testbed.addAgents();
        agents.agents().get(0).start();
        always = Side.of("always", "always", agents);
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
        comparison.measure((asked, side) -> testbed.run(asked.sql(), side), List.of(Side.STOCK, always), 1);

        assertThat(comparison.verdict()).isEqualTo(new Verdict(0, null));
        assertThat(comparison.pushdown(Side.STOCK).unitsServed()).isZero();
        assertThat(comparison.pushdown(always).unitsServed()).isPositive();
        assertThat(comparison.pushdown(always).unitsHandedBack()).isEmpty();
    }

    /** Q15 has two scans that are alike, Q18 an aggregate on one of its scans of lineitem, and Q22 a subquery. */
    @ParameterizedTest
    @CsvSource({"q15", "q18", "q22"})
    void theScansOfAPlanAreFoundAgainInARun(String name) throws IOException {
        String sql = SUITE.query(name).sql();
        List<ScanReport> planned = testbed.runner().plan(sql, always.settings()).scans();
        List<ScanReport> run = testbed.run(sql, always).outcome().scans();

        assertThat(planned)
                .isNotEmpty()
                .allSatisfy(scan -> assertThat(ScanEstimate.of(name, scan, run).truth())
                        .as(scan.identity())
                        .isPositive());
    }

    @Test
    void concurrentClientsOfTheSweepAllGetRowsFromTheAgent() throws IOException {
        Query query = SweepSuite.keeping(10, 0.01);
        Workload three = new Workload(Collections.nCopies(3, query.sql()), Duration.ZERO);
        Comparison comparison = new Comparison(query);
        comparison.measure((asked, side) -> testbed.run(three, side, () -> 0), List.of(Side.STOCK, always), 1);

        assertThat(comparison.verdict()).isEqualTo(new Verdict(0, null));
        assertThat(comparison.samples(always).get(0).outcome().answers())
                .hasSize(3)
                .allSatisfy(answer -> {
                    long rows =
                            Long.parseLong(answer.result().rows().get(0).get(0).toString());
                    assertThat(rows).isBetween(5_500L, 6_500L);
                    // A pushed aggregate would send far less than a byte for each row.
                    assertThat(Pushdown.of(answer.scans()).bytesReceived()).isGreaterThan(rows);
                });
    }

    /** An independent check of the generated decimals and dates, and of the two queries whose syntax is adapted. */
    @ParameterizedTest
    @CsvSource({"q6", "q15"})
    void stockGivesThePublishedAnswer(String name) throws IOException {
        List<Object> row = testbed.run(SUITE.query(name).sql(), Side.STOCK)
                .outcome()
                .answers()
                .get(0)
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
