package dev.sluice.bench.report;

import java.util.List;

/** Of {@code bench sweep} and {@code bench saturation}. */
public record ModeFindings(double worstAutoOverBest, List<ModeFigures> points) implements Findings {
    @Override
    public boolean passed() {
        return points.stream().allMatch(point -> point.verdict().passed());
    }
}
