package dev.sluice.bench.report;

import dev.sluice.bench.BenchException;
import dev.sluice.bench.measure.Statistics;
import dev.sluice.bench.measure.Verdict;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * Of {@code bench estimates}.
 *
 * @param judgedScans those that needed an estimate and have a truth
 * @param medianExtraPlanningMs over the scans that needed an estimate, each with an equal part of its query's extra time
 */
public record EstimateFindings(
        long judgedScans,
        long scansWithinTwofold,
        double shareWithinTwofold,
        double medianExtraPlanningMs,
        List<PlannedQuery> queries)
        implements Findings {

    /** A query's planning times in the two modes, and its scans. */
    public record PlannedQuery(String name, double offMs, double autoMs, List<ScanEstimate> scans, Verdict verdict) {
        DoubleStream extraMillisOfScans() {
            long estimated = scans.stream().filter(ScanEstimate::needsEstimate).count();
            return DoubleStream.generate(() -> (autoMs - offMs) / estimated).limit(estimated);
        }
    }

    public static EstimateFindings of(List<PlannedQuery> queries) {
        List<ScanEstimate> judged = queries.stream()
                .flatMap(query -> query.scans().stream())
                .filter(scan -> scan.needsEstimate() && scan.truth() != null)
                .toList();
        if (judged.isEmpty()) {
            throw new BenchException("No scan was both estimated and served. Try a larger --scale.");
        }
        long close = judged.stream().filter(ScanEstimate::withinTwofold).count();
        return new EstimateFindings(
                judged.size(),
                close,
                (double) close / judged.size(),
                Statistics.median(queries.stream().flatMapToDouble(PlannedQuery::extraMillisOfScans)),
                queries);
    }

    @Override
    public boolean passed() {
        return queries.stream().allMatch(query -> query.verdict().passed());
    }
}
