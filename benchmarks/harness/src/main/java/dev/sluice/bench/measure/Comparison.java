package dev.sluice.bench.measure;

import dev.sluice.bench.ProgressBar;
import dev.sluice.bench.runner.Pushdown;
import dev.sluice.bench.suite.Query;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** Runs one query on each side in turn, and checks every result, warm-ups included. Stock must be the first side. */
public final class Comparison {
    /** Runs the query once. */
    public interface Trial {
        Sample run(Query query, Side side) throws IOException;
    }

    private final Query query;
    private final Map<Side, List<Sample>> samples = new HashMap<>();
    private final ResultCheck check = new ResultCheck();

    public Comparison(Query query) {
        this.query = query;
    }

    /** Goes through all the queries the given number of times, running each on every side. */
    public static void warmUp(List<Comparison> comparisons, Trial trial, List<Side> sides, int rounds)
            throws IOException {
        ProgressBar progress = new ProgressBar("Warming up", (long) rounds * comparisons.size());
        for (int round = 0; round < rounds; round++) {
            for (Comparison comparison : comparisons) {
                for (Side side : sides) {
                    comparison.run(trial, side);
                }
                progress.advance(1);
            }
        }
        progress.finish();
    }

    /** Replaces the samples with new ones. The side that goes first changes every round. */
    public void measure(Trial trial, List<Side> sides, int rounds) throws IOException {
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

    public List<Long> runsMillis(Side side) {
        return samples(side).stream().map(sample -> Math.round(sample.millis())).toList();
    }

    public double median(Side side, ToDoubleFunction<Sample> figure) {
        return Statistics.median(samples(side).stream().mapToDouble(figure));
    }

    /** Over stock. */
    public double speedup(Side side) {
        return median(Side.STOCK, Sample::millis) / median(side, Sample::millis);
    }

    /** Of the side's last run. */
    public Pushdown pushdown(Side side) {
        List<Sample> runs = samples(side);
        return runs.get(runs.size() - 1).outcome().pushdown();
    }

    public Verdict verdict() {
        return check.verdict();
    }

    private Sample run(Trial trial, Side side) throws IOException {
        Sample sample = trial.run(query, side);
        check.add(query.name(), side, sample.outcome());
        return sample;
    }
}
