package dev.sluice.bench.runner;

import java.io.Serializable;
import java.util.List;

/**
 * What one {@link Engine#execute} gave.
 *
 * @param answers one for each time that a client ran its query
 * @param hdfsBytes what the engine itself read from HDFS
 */
public record Outcome(List<Answer> answers, long hdfsBytes, int failedTasks) implements Serializable {
    public List<ScanReport> scans() {
        return answers.stream().flatMap(answer -> answer.scans().stream()).toList();
    }

    public Pushdown pushdown() {
        return Pushdown.of(scans());
    }
}
