package dev.sluice.bench.runner;

import java.io.Serializable;
import java.time.Duration;
import java.util.List;

/**
 * Queries that start together.
 *
 * @param clients the text of each client's query
 * @param repeatFor a client that finishes before this time has passed runs its query again
 */
public record Workload(List<String> clients, Duration repeatFor) implements Serializable {
    public static Workload of(String sql) {
        return new Workload(List.of(sql), Duration.ZERO);
    }
}
