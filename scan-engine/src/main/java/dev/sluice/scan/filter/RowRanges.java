package dev.sluice.scan.filter;

import java.util.Map;
import java.util.TreeMap;

/** A set of rows, as ranges that neither touch nor overlap. */
final class RowRanges {
    private final TreeMap<Long, Long> endByStart = new TreeMap<>();

    void add(long start, long end) {
        Map.Entry<Long, Long> before = endByStart.floorEntry(start);
        long first = before != null && before.getValue() >= start ? before.getKey() : start;
        long last = firstOutside(end);
        endByStart.subMap(first, true, last, true).clear();
        endByStart.put(first, last);
    }

    /** The first row from this one on that is not in the set. */
    long firstOutside(long row) {
        Map.Entry<Long, Long> range = endByStart.floorEntry(row);
        return range == null ? row : Math.max(row, range.getValue());
    }
}
