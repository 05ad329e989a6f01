package dev.sluice.bench.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.bench.measure.Verdict;
import dev.sluice.bench.report.EstimateFindings.PlannedQuery;
import dev.sluice.bench.runner.Pushdown;
import dev.sluice.bench.runner.ScanReport;
import dev.sluice.bench.runner.ScanReport.Estimate;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EstimateFindingsTest {
    private static final Verdict RIGHT = new Verdict(0, null);

    @ParameterizedTest
    @CsvSource({"0.05, 100, true", "0.2, 100, true", "0.049, 100, false", "0.21, 100, false", "3, 1000, true"})
    void anEstimateMayBeOffTwofoldEitherWay(double estimate, long receivedOfAThousand, boolean close) {
        assertThat(scan(true, estimate, receivedOfAThousand).withinTwofold()).isEqualTo(close);
    }

    @Test
    void aPushedScanWithoutAnEstimateIsAMissAndATinyOneIsNotJudged() {
        ScanEstimate tiny = scan(false, null, 100);
        EstimateFindings findings = EstimateFindings.of(List.of(
                new PlannedQuery("a", 100, 160, List.of(scan(true, 0.1, 100), scan(false, 0.9, 800), tiny), RIGHT),
                new PlannedQuery("b", 100, 600, List.of(scan(true, null, 100)), RIGHT),
                new PlannedQuery("c", 100, 101, List.of(tiny), RIGHT)));

        assertThat(findings.judgedScans()).isEqualTo(3);
        assertThat(findings.scansWithinTwofold()).isEqualTo(2);
        assertThat(findings.medianExtraPlanningMs()).isEqualTo(30);
    }

    private static ScanEstimate scan(boolean pushed, Double estimate, long receivedOfAThousand) {
        Estimate planned = estimate == null ? null : new Estimate(estimate, "sample");
        return ScanEstimate.of(
                "q",
                new ScanReport("t", "this", pushed, planned, Pushdown.of(List.of())),
                List.of(served("another", 999), served("this", receivedOfAThousand)));
    }

    private static ScanReport served(String identity, long received) {
        return new ScanReport("t", identity, true, null, new Pushdown(1, Map.of(), Set.of(), received, 1_000));
    }
}
