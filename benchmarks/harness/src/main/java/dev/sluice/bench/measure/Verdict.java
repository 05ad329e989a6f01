package dev.sluice.bench.measure;

import org.jspecify.annotations.Nullable;

/**
 * Whether all runs so far were right.
 *
 * @param difference the first difference from stock's result
 */
public record Verdict(int failedTasks, @Nullable String difference) {
    public boolean sameResult() {
        return difference == null;
    }

    public boolean passed() {
        return sameResult() && failedTasks == 0;
    }
}
