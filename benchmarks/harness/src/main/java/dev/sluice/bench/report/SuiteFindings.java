package dev.sluice.bench.report;

import java.util.List;

/** Of {@code bench tpch} and {@code bench logs}. */
public record SuiteFindings(List<LinkSummary> links, List<QueryFigures> queries) implements Findings {
    @Override
    public boolean passed() {
        return queries.stream().allMatch(query -> query.sameResult() && query.failedTasks() == 0);
    }
}
