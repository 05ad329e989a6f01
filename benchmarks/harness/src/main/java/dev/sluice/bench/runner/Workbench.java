package dev.sluice.bench.runner;

import dev.sluice.bench.suite.GeneratedTable;
import java.io.IOException;
import java.util.Map;

/**
 * The engine that also makes the data for all others, and serves the demo and the estimates. If it is given no columns to
 * register, it takes them from the files and their folders.
 */
public interface Workbench extends Engine {
    /** Writes a table with the writer's defaults. The path appears only when the table is complete. */
    void write(GeneratedTable table, Format format, String path) throws IOException;

    void upload(String localFile, String path) throws IOException;

    /** Fails unless the text is one valid query: a statement that only reads. */
    void validate(String sql);

    /** Plans a query without running it. The settings are as for {@link #execute}. */
    Plan plan(String sql, Map<String, String> sluiceSettings);
}
