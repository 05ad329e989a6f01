package dev.sluice.bench.suite;

import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table whose rows are computed, the same every time, for an engine to write. */
public interface GeneratedTable extends Serializable {
    String name();

    /** Names the contents. Kept files are reused under it, so it must change whenever the rows do. */
    String identity();

    /** The columns in the files, each as its name, a space and its SQL type. */
    List<String> columns();

    /** In the same form. */
    default List<String> partitionColumns() {
        return List.of();
    }

    /** The folders that hold files, relative to the table's own. */
    default List<String> folders() {
        return List.of(".");
    }

    int filesPerFolder();

    /** For showing progress; it need not be exact. */
    long estimatedRows();

    /** Values are Integer, Long, Double, BigDecimal, LocalDate, String or null. */
    Iterator<List<@Nullable Object>> rows(int folder, int file);
}
