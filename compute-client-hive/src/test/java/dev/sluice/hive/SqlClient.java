package dev.sluice.hive;

import dev.sluice.testing.hive.Session;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** Runs statements on a session, with and without Sluice. */
final class SqlClient implements AutoCloseable {
    private final Session session;

    SqlClient(Session session) {
        this.session = session;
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
