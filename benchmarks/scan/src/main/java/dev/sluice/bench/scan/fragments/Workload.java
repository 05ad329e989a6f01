package dev.sluice.bench.scan.fragments;

import dev.sluice.bench.scan.orc.OrcProgram;
import dev.sluice.bench.suite.GeneratedTable;
import dev.sluice.protocol.Fragment;
import java.util.List;

/**
 * One piece of work, written separately for each of the three programs, so that their answers check each other.
 *
 * @param sql for DuckDB, over a table named {@code t}
 */
public record Workload(int number, String name, GeneratedTable table, Fragment fragment, String sql, OrcProgram orc) {
    public List<String> columnNames() {
        return fragment.getColumnsList().stream()
                .map(column -> column.getPath(0).getName())
                .toList();
    }
}
