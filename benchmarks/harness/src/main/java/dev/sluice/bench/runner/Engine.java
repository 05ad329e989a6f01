package dev.sluice.bench.runner;

import dev.sluice.bench.suite.GeneratedTable;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * What a runner does with its engine. Paths are in HDFS. A fault in the user's input is thrown as a
 * {@link dev.sluice.bench.BenchException}.
 */
public interface Engine {
    enum Format {
        PARQUET
    }

    /**
     * Starts the engine with Sluice installed, and returns its name and version.
     *
     * @param sluiceSettings client settings such as {@code sluice.port}, without any prefix of the engine's
     * @param engineSettings the engine's own settings, which apply with Sluice on and off
     */
    String start(
            Map<String, String> hadoopSettings, Map<String, String> sluiceSettings, Map<String, String> engineSettings);

    boolean exists(String path) throws IOException;

    /** Writes a table with the writer's defaults. The path appears only when the table is complete. */
    void write(GeneratedTable table, Format format, String path) throws IOException;

    void upload(String localFile, String path) throws IOException;

    /** Makes files known as a table. Without columns, the engine takes them from the files and their folders. */
    void register(String name, List<String> columns, Format format, String path);

    /** Fails unless the text is one valid query: a statement that only reads. */
    void validate(String sql);

    /** Runs a query with the given {@code sluice.mode} and returns the milliseconds from its text to its last row. */
    double execute(String sql, String mode);

    /** About the last {@link #execute}. It is a call of its own so that its cost is not measured. */
    Answer answer() throws Exception;
}
