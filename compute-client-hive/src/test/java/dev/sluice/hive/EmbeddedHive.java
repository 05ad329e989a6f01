package dev.sluice.hive;

import dev.sluice.testing.cluster.Cluster;
import dev.sluice.testing.hive.HiveSession;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** Hive with Tez in local mode, all in this JVM. */
final class EmbeddedHive implements AutoCloseable {
    private final HiveSession session;

    EmbeddedHive(Cluster cluster, Path folder) {
        Map<String, String> settings = HiveSession.settingsIn("/embedded-hive.properties");
        settings.putAll(cluster.clientSettings());
        settings.put("sluice.port", Integer.toString(cluster.agentPort()));
        session = new HiveSession(settings, folder);
    }

    /** The settings are given as {@code key=value}, and hold for this statement only. */
    Run run(String sql, String... settings) {
        Map<String, String> parsed = new HashMap<>();
        for (String setting : settings) {
            String[] parts = setting.split("=", 2);
            parsed.put(parts[0], parts[1]);
        }
        return new Run(session.run(sql, parsed));
    }

    Run runStock(String sql, String... settings) {
        return run(
                sql,
                Stream.concat(Stream.of(settings), Stream.of("sluice.mode=off")).toArray(String[]::new));
    }

    /** Runs the query with and without Sluice, and asserts that the rows are the same, in any order. */
    Run compare(String sql, String... settings) {
        return run(sql, settings).assertSameAs(runStock(sql, settings), false);
    }

    String explain(String sql, String... settings) {
        return run("EXPLAIN " + sql, settings).text();
    }

    @Override
    public void close() throws IOException {
        session.close();
    }
}
