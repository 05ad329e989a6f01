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
        PARQUET,
        ORC
    }

    /**
     * Starts the engine with Sluice installed, and returns its name and version.
     *
     * @param taskSlots how many tasks may run at once; work is still divided as for two cores
     * @param engineSettings the engine's own settings, which apply with Sluice on and off
     */
    String start(Map<String, String> hadoopSettings, int taskSlots, Map<String, String> engineSettings)
            throws IOException;

    boolean exists(String path) throws IOException;

    /** Makes files known as a table. Columns are as in {@link GeneratedTable}. */
    void register(String name, List<String> columns, List<String> partitionColumns, Format format, String path);

    /**
     * Returns the milliseconds from the queries' text to the last of their rows.
     *
     * @param sluiceSettings client settings such as {@code sluice.mode}, without any prefix of the engine's; each holds
     *     until a later call replaces it
     */
    double execute(Workload workload, Map<String, String> sluiceSettings);

    /** About the last {@link #execute}. It is a call of its own so that its cost is not measured. */
    Outcome outcome() throws Exception;
}
