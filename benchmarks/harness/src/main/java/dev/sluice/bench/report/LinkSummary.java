package dev.sluice.bench.report;

import dev.sluice.bench.measure.Statistics;
import java.util.List;

/** All queries on one link. Times and bytes are sums of the medians. */
public record LinkSummary(
        String link, double geometricMeanSpeedup, long stockMs, long sluiceMs, long stockBytes, long sluiceBytes) {

    public static LinkSummary of(List<QueryFigures> queries) {
        return new LinkSummary(
                queries.get(0).link(),
                Statistics.geometricMean(queries.stream().mapToDouble(QueryFigures::speedup)),
                queries.stream().mapToLong(QueryFigures::stockMs).sum(),
                queries.stream().mapToLong(QueryFigures::sluiceMs).sum(),
                queries.stream().mapToLong(QueryFigures::stockBytes).sum(),
                queries.stream().mapToLong(QueryFigures::sluiceBytes).sum());
    }
}
