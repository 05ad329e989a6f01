package dev.sluice.bench.scan.measure;

import dev.sluice.bench.measure.Statistics;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;

/** The CPU milliseconds of some runs of one program. */
public record Timing(double median, double least, double most) {
    public static Timing of(double... millis) {
        DoubleSummaryStatistics range = Arrays.stream(millis).summaryStatistics();
        return new Timing(Statistics.median(Arrays.stream(millis)), range.getMin(), range.getMax());
    }
}
