package dev.sluice.bench.measure;

import java.util.stream.DoubleStream;

/** Summaries of at least one value. */
public final class Statistics {
    private Statistics() {}

    public static double median(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    public static double geometricMean(DoubleStream values) {
        return Math.exp(values.map(Math::log).average().orElseThrow());
    }
}
