package dev.sluice.bench.measure;

import dev.sluice.bench.BenchException;
import dev.sluice.bench.runner.Answer;
import dev.sluice.bench.runner.Outcome;
import dev.sluice.testing.cases.QueryResult;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Compares every answer with the first to the same query, which must be stock's. A difference is never forgotten. */
public final class ResultCheck {
    private final Map<String, QueryResult> expected = new HashMap<>();
    private @Nullable String difference;
    private int failedTasks;

    public void add(String query, Side side, Outcome outcome) {
        failedTasks += outcome.failedTasks();
        for (Answer answer : outcome.answers()) {
            if (side.isStock()) {
                if (answer.error() != null) {
                    throw new BenchException("With Sluice off, " + query + " failed: " + answer.error());
                }
                expected.putIfAbsent(answer.sql(), answer.result());
            }
            if (difference == null) {
                differenceIn(answer).ifPresent(found -> difference = side.name() + " run: " + found);
            }
        }
    }

    public Verdict verdict() {
        return new Verdict(failedTasks, difference);
    }

    private Optional<String> differenceIn(Answer answer) {
        QueryResult stock = expected.get(answer.sql());
        if (stock == null) {
            throw new IllegalStateException("Stock has not run " + answer.sql());
        }
        // Rows that tie under an ORDER BY may come in any order, and the engine always does the sorting itself.
        return answer.error() == null
                ? answer.result().differenceFrom(stock, false)
                : Optional.of("failed: " + answer.error());
    }
}
