package dev.sluice.bench.measure;

import static dev.sluice.bench.measure.Side.CONTROL;
import static dev.sluice.bench.measure.Side.SLUICE;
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
import dev.sluice.bench.report.QueryFigures;
import dev.sluice.bench.report.Report;
import dev.sluice.bench.runner.Answer;
import dev.sluice.bench.runner.Pushdown;
import dev.sluice.bench.suite.Query;
import dev.sluice.testing.cases.QueryResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ComparisonTest {
    private static final Environment ENVIRONMENT = new Environment("today", "1", "engine", "java", "os", "cpu", 2, 1);

    private final Comparison comparison = new Comparison(new Query("q1", "SELECT 1"));

    @Test
    void bothSidesWarmUpEquallyAndTakeTurnsGoingFirst() throws IOException {
        List<Side> order = new ArrayList<>();
        Trial trial = (query, side) -> {
            order.add(side);
            return sample(1, "a", null);
        };
        Comparison.warmUp(List.of(comparison), trial, 1);
        comparison.measure(trial, 3, false);
        assertThat(order).containsExactly(STOCK, SLUICE, STOCK, SLUICE, SLUICE, STOCK, STOCK, SLUICE);

        order.clear();
        comparison.measure(trial, 2, true);
        assertThat(order).containsExactly(STOCK, SLUICE, CONTROL, SLUICE, CONTROL, STOCK);
        assertThat(comparison.samples(STOCK)).hasSize(2);
    }

    @Test
    void oneWrongWarmUpFailsTheReport() throws IOException {
        Comparison.warmUp(List.of(comparison), (query, side) -> sample(1, side == SLUICE ? "b" : "a", null), 1);
        comparison.measure((query, side) -> sample(1, "a", null), 1, false);

        assertThat(comparison.difference()).contains("sluice run: expected the row [a] but got [b]");
        assertThat(report(comparison).passed()).isFalse();
    }

    @Test
    void anErrorIsADifferenceWithSluiceAndEndsTheRunWithout() throws IOException {
        comparison.measure((query, side) -> sample(1, "a", side == SLUICE ? "broken" : null), 1, false);
        assertThat(comparison.difference()).contains("sluice run: failed: broken");
        assertThat(comparison.failedTasks()).isEqualTo(1);

        assertThatExceptionOfType(BenchException.class)
                .isThrownBy(() -> comparison.measure((query, side) -> sample(1, "a", "broken"), 1, false))
                .withMessageContaining("With Sluice off");
    }

    @Test
    void reportsMediansAndTheGeometricMean(@TempDir Path folder) throws IOException {
        Iterator<Integer> stock = List.of(900, 5_000, 700, 500).iterator();
        comparison.measure((query, side) -> sample(side == STOCK ? stock.next() : 100, "a", null), 4, false);
        Comparison other = new Comparison(new Query("q2", "SELECT 2"));
        other.measure((query, side) -> sample(side == STOCK ? 100 : 200, "a", null), 1, false);

        report(comparison, other).write(folder.resolve("out.json"));

        JsonNode json = new ObjectMapper().readTree(folder.resolve("out.json").toFile());
        assertThat(json.at("/links/0/geometric_mean_speedup").asDouble()).isCloseTo(2, within(1e-9));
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

    private static Report report(Comparison... comparisons) {
        List<QueryFigures> queries = new ArrayList<>();
        for (Comparison each : comparisons) {
            queries.add(QueryFigures.of(each, Link.UNSHAPED, 0));
        }
        return new Report(Map.of(), ENVIRONMENT, List.of(LinkSummary.of(queries)), queries);
    }

    private static Sample sample(int millis, String value, String error) {
        QueryResult result = new QueryResult(List.of("string"), List.of(List.of(value)));
        Pushdown pushdown = new Pushdown(1, Map.of(), Set.of(), 0);
        return new Sample(
                millis, 10L * millis, 2L * millis, new Answer(result, error, 0, pushdown, error == null ? 0 : 1));
    }
}
