package dev.sluice.estimator;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What an engine's catalog says about a table. */
public final class TableStatistics {
    /** Statistics of a table that has since grown or shrunk by more than this are not used. */
    private static final double STALE_FACTOR = 1.25;

    /** Writers end a row group or stripe at about this size. */
    private static final double UNIT_BYTES = 128 << 20;

    final double rows;
    final double rowsPerUnit;
    private final double bytes;
    private final Map<String, ColumnProfile> columns = new HashMap<>();

    public TableStatistics(double rows, double bytes, int files) {
        this.rows = rows;
        this.bytes = bytes;
        rowsPerUnit = rows / Math.max(Math.max(1, files), bytes / UNIT_BYTES);
    }

    /** For a top-level column, under the name that fragments use. */
    public TableStatistics add(String name, ColumnProfile column) {
        columns.put(name, column);
        return this;
    }

    @Nullable
    ColumnProfile column(String name) {
        return columns.get(name);
    }

    boolean describes(long scannedBytes) {
        double scanned = (double) scannedBytes;
        return rows > 0 && scanned <= STALE_FACTOR * bytes && bytes <= STALE_FACTOR * scanned;
    }
}
