package dev.sluice.bench.measure;

import static dev.sluice.bench.measure.Side.CONTROL;
import static dev.sluice.bench.measure.Side.STOCK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sluice.bench.BenchException;
import dev.sluice.bench.measure.Comparison.Trial;
import dev.sluice.bench.network.Link;
import dev.sluice.bench.report.Environment;
import dev.sluice.bench.report.LinkSummary;
import dev.sluice.bench.report.ModeFigures;
import dev.sluice.bench.report.QueryFigures;
import dev.sluice.bench.report.Report;
import dev.sluice.bench.report.SuiteFindings;
import dev.sluice.bench.runner.Answer;
import dev.sluice.bench.runner.Outcome;
import dev.sluice.bench.suite.Query;
import dev.sluice.testing.cases.QueryResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComparisonTest {
    private static final Side SLUICE = new Side("sluice", Map.of("sluice.mode", "auto"));
    private static final List<Side> PAIR = List.of(STOCK, SLUICE);
    private static final Environment ENVIRONMENT = new Environment("today", "1", "engine", "java", "os", "cpu", 2, 1);

    private final Comparison comparison = new Comparison(new Query("q1", "SELECT 1"));

    @Test
    void bothSidesWarmUpEquallyAndTakeTurnsGoingFirst() throws IOException {
        List<Side> order = new ArrayList<>();
        Trial trial = (query, side) -> {
            order.add(side);
            return sample(1, "a", null);
        };
        Comparison.warmUp(List.of(comparison), trial, PAIR, 1);
        comparison.measure(trial, PAIR, 3);
        assertThat(order).containsExactly(STOCK, SLUICE, STOCK, SLUICE, SLUICE, STOCK, STOCK, SLUICE);

        order.clear();
        comparison.measure(trial, List.of(STOCK, SLUICE, CONTROL), 2);
        assertThat(order).containsExactly(STOCK, SLUICE, CONTROL, SLUICE, CONTROL, STOCK);
        assertThat(comparison.samples(STOCK)).hasSize(2);
    }

    @Test
    void oneWrongWarmUpFailsTheReport() throws IOException {
        Comparison.warmUp(
                List.of(comparison), (query, side) -> sample(1, side.equals(SLUICE) ? "b" : "a", null), PAIR, 1);
        comparison.measure((query, side) -> sample(1, "a", null), PAIR, 1);

        assertThat(comparison.verdict().difference()).isEqualTo("sluice run: expected the row [a] but got [b]");
        assertThat(report(comparison).findings().passed()).isFalse();
    }

    @Test
    void anErrorIsADifferenceWithSluiceAndEndsTheRunWithout() throws IOException {
        comparison.measure((query, side) -> sample(1, "a", side.equals(SLUICE) ? "broken" : null), PAIR, 1);
        assertThat(comparison.verdict().difference()).isEqualTo("sluice run: failed: broken");
        assertThat(comparison.verdict().failedTasks()).isEqualTo(1);

        assertThatExceptionOfType(BenchException.class)
                .isThrownBy(() -> comparison.measure((query, side) -> sample(1, "a", "broken"), PAIR, 1))
                .withMessageContaining("With Sluice off");
    }

    @Test
    void reportsMediansAndTheGeometricMean(@TempDir Path folder) throws IOException {
        Iterator<Integer> stock = List.of(900, 5_000, 700, 500).iterator();
        comparison.measure((query, side) -> sample(side.equals(STOCK) ? stock.next() : 100, "a", null), PAIR, 4);
        Comparison other = new Comparison(new Query("q2", "SELECT 2"));
        other.measure((query, side) -> sample(side.equals(STOCK) ? 100 : 200, "a", null), PAIR, 1);

        report(comparison, other).write(folder.resolve("out.json"));

        JsonNode json = new ObjectMapper().readTree(folder.resolve("out.json").toFile());
        assertThat(json.at("/links/0/geometric_mean_speedup").asDouble()).isCloseTo(2, within(1e-9));
        assertThat(json.at("/links/0/total_speedup").asDouble()).isCloseTo(900.0 / 300, within(1e-9));
        assertThat(json.at("/links/0/all_runs_speedup").asDouble()).isCloseTo(7_200.0 / 600, within(1e-9));
        JsonNode first = json.at("/queries/0");
        assertThat(first.get("name").asText()).isEqualTo("q1");
        assertThat(first.get("same_result").asBoolean()).isTrue();
        assertThat(first.get("stock_runs_ms").toString()).isEqualTo("[900,5000,700,500]");
        Map<String, Long> medians = Map.of(
                "stock_ms", 800L,
                "sluice_ms", 100L,
                "stock_bytes", 8_000L,
                "sluice_bytes", 1_000L,
                "stock_cpu_ms", 1_600L,
                "sluice_cpu_ms", 200L);
        medians.forEach((field, value) ->
                assertThat(first.get(field).asLong()).as(field).isEqualTo(value));
    }

    @Test
    void everyClientsAnswerIsChecked() throws IOException {
        Outcome mixed = new Outcome(List.of(answer("a", null), answer("b", null)), 0, 0);
        comparison.measure(
                (query, side) -> side.isStock() ? sample(1, "a", null) : new Sample(1, 0, 0, mixed), PAIR, 1);

        assertThat(comparison.verdict().passed()).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"100, 400, 110, 1.1", "400, 100, 110, 1.1", "400, 200, 100, 0.5"})
    void autoIsJudgedAgainstTheBetterOtherMode(int off, int pushed, int auto, double ratio) throws IOException {
        Side always = new Side("always", Map.of("sluice.mode", "always"));
        Map<Side, Integer> millis = Map.of(STOCK, off, always, pushed, SLUICE, auto);
        comparison.measure((query, side) -> sample(millis.get(side), "a", null), List.of(STOCK, always, SLUICE), 1);

        assertThat(ModeFigures.of(comparison, Link.UNSHAPED, "1", always, SLUICE)
                        .autoOverBest())
                .isCloseTo(ratio, within(1e-9));
    }

    private static Report report(Comparison... comparisons) {
        List<QueryFigures> queries = new ArrayList<>();
        for (Comparison each : comparisons) {
            queries.add(QueryFigures.of(each, SLUICE, Link.UNSHAPED, 0, 0));
        }
        return new Report(Map.of(), ENVIRONMENT, new SuiteFindings(List.of(LinkSummary.of(queries)), queries));
    }

    private static Sample sample(int millis, String value, String error) {
        Outcome outcome = new Outcome(List.of(answer(value, error)), 0, error == null ? 0 : 1);
        return new Sample(millis, 10L * millis, 2L * millis, outcome);
    }

    private static Answer answer(String value, String error) {
        return new Answer("SELECT 1", new QueryResult(List.of("string"), List.of(List.of(value))), error, List.of());
    }
}
