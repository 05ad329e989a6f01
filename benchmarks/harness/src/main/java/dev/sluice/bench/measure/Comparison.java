package dev.sluice.bench.measure;

import dev.sluice.bench.BenchException;
import dev.sluice.bench.ProgressBar;
import dev.sluice.bench.runner.Answer;
import dev.sluice.bench.runner.Pushdown;
import dev.sluice.bench.suite.Query;
import dev.sluice.testing.cases.QueryResult;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Runs one query on each side in turn. Every run, warm-ups included, is compared with the first, which is stock's. A
 * difference, once seen, is never forgotten.
 */
public final class Comparison {
    /** Runs the query once. */
    public interface Trial {
        Sample run(Query query, Side side) throws IOException;
    }

    private final Query query;
    private final Map<Side, List<Sample>> samples = new EnumMap<>(Side.class);
    private @Nullable QueryResult expected;
    private @Nullable String difference;
    private int failedTasks;

    public Comparison(Query query) {
        this.query = query;
    }

    /** Goes through all the queries the given number of times, running each on both sides. */
    public static void warmUp(List<Comparison> comparisons, Trial trial, int rounds) throws IOException {
        ProgressBar progress = new ProgressBar("Warming up", (long) rounds * comparisons.size());
        for (int round = 0; round < rounds; round++) {
            for (Comparison comparison : comparisons) {
                comparison.run(trial, Side.STOCK);
                comparison.run(trial, Side.SLUICE);
                progress.advance(1);
            }
        }
        progress.finish();
    }

    /** Replaces the samples with new ones. The side that goes first changes every round; stock starts. */
    public void measure(Trial trial, int rounds, boolean control) throws IOException {
        List<Side> sides = control ? List.of(Side.values()) : List.of(Side.STOCK, Side.SLUICE);
        samples.clear();
        for (int round = 0; round < rounds; round++) {
            for (int turn = 0; turn < sides.size(); turn++) {
                Side side = sides.get((round + turn) % sides.size());
                samples.computeIfAbsent(side, first -> new ArrayList<>()).add(run(trial, side));
            }
        }
    }

    public Query query() {
        return query;
    }

    /** In the order in which they were taken. */
    public List<Sample> samples(Side side) {
        return List.copyOf(samples.getOrDefault(side, List.of()));
    }

    public double median(Side side, ToDoubleFunction<Sample> figure) {
        return Statistics.median(samples(side).stream().mapToDouble(figure));
    }

    public double speedup() {
        return median(Side.STOCK, Sample::millis) / median(Side.SLUICE, Sample::millis);
    }

    /** Of the last run with Sluice. */
    public Pushdown pushdown() {
        List<Sample> runs = samples(Side.SLUICE);
        return runs.get(runs.size() - 1).answer().pushdown();
    }

    public Optional<String> difference() {
        return Optional.ofNullable(difference);
    }

    /** In all runs so far. */
    public int failedTasks() {
        return failedTasks;
    }

    private Sample run(Trial trial, Side side) throws IOException {
        Sample sample = trial.run(query, side);
        Answer answer = sample.answer();
        if (answer.error() != null && side != Side.SLUICE) {
            throw new BenchException("With Sluice off, " + query.name() + " failed: " + answer.error());
        }
        failedTasks += answer.failedTasks();
        if (expected == null) {
            expected = answer.result();
        }
        // Rows that tie under an ORDER BY may come in any order, and the engine always does the sorting itself.
        Optional<String> found = answer.error() == null
                ? answer.result().differenceFrom(expected, false)
                : Optional.of("failed: " + answer.error());
        if (difference == null && found.isPresent()) {
            difference = side.name().toLowerCase(Locale.ROOT) + " run: " + found.get();
        }
        return sample;
    }
}
