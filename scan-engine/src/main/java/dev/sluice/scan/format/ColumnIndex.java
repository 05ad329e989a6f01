package dev.sluice.scan.format;

import dev.sluice.protocol.Value;
import java.util.List;

/** Finer knowledge of a unit's column than its statistics. It costs reads, so it is fetched only when asked for. */
public interface ColumnIndex {
    ColumnIndex NONE = new ColumnIndex() {};

    /** The rows from {@code firstRow} up to {@code endRow}: a page, or a row-index group. */
    record Zone(long firstRow, long endRow, ColumnStatistics statistics) {}

    /** In row order. Rows in no zone may hold anything. */
    default List<Zone> zones() {
        return List.of();
    }

    /** False if a bloom filter proves that none of the rows in this range equals any of the values, which are not NULL. */
    default boolean mayContainAny(List<Value> values, long firstRow, long endRow) {
        return true;
    }
}
