package dev.sluice.bench.report;

import dev.sluice.bench.measure.Statistics;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/**
 * All queries on one link, with the agents in one state. Times and bytes are sums of the queries' figures.
 *
 * @param totalSpeedup the ratio of the two times
 * @param allRunsSpeedup the same over every measured run, so that it shows a rare stall, which a median drops
 */
public record LinkSummary(
        String link,
        String agent,
        double geometricMeanSpeedup,
        double totalSpeedup,
        double allRunsSpeedup,
        long stockMs,
        long sluiceMs,
        long stockBytes,
        long sluiceBytes,
        long peerBytes) {

    public static LinkSummary of(List<QueryFigures> queries) {
        long stockMillis = sum(queries, QueryFigures::stockMs);
        long sluiceMillis = sum(queries, QueryFigures::sluiceMs);
        return new LinkSummary(
                queries.get(0).link(),
                queries.get(0).agent(),
                Statistics.geometricMean(queries.stream().mapToDouble(QueryFigures::speedup)),
                (double) stockMillis / sluiceMillis,
                sumOfRuns(queries, QueryFigures::stockRunsMs) / sumOfRuns(queries, QueryFigures::sluiceRunsMs),
                stockMillis,
                sluiceMillis,
                sum(queries, QueryFigures::stockBytes),
                sum(queries, QueryFigures::sluiceBytes),
                sum(queries, QueryFigures::peerBytes));
    }

    private static long sum(List<QueryFigures> queries, ToLongFunction<QueryFigures> figure) {
        return queries.stream().mapToLong(figure).sum();
    }

    private static double sumOfRuns(List<QueryFigures> queries, Function<QueryFigures, List<Long>> runs) {
        return queries.stream()
                .map(runs)
                .flatMap(List::stream)
                .mapToDouble(Long::doubleValue)
                .sum();
    }
}
