package dev.sluice.scan.orc;

import dev.sluice.protocol.Value;
import dev.sluice.scan.format.ColumnIndex;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.orc.OrcProto.RowIndexEntry;
import org.jspecify.annotations.Nullable;

/** The statistics and bloom filters of a column's row groups. */
final class GroupIndex implements ColumnIndex {
    private final Stripe stripe;
    private final int column;
    private final Statistics statistics;
    private final boolean believesFilters;

    private @Nullable List<Zone> zones;
    private @Nullable List<BloomFilter> filters;

    GroupIndex(Stripe stripe, int column, Statistics statistics, boolean believesFilters) {
        this.stripe = stripe;
        this.column = column;
        this.statistics = statistics;
        this.believesFilters = believesFilters;
    }

    @Override
    public List<Zone> zones() {
        if (zones == null) {
            // A single group says no more than its stripe.
            List<RowIndexEntry> groups =
                    stripe.rowCount() > stripe.rowsPerGroup() ? stripe.rowGroups(column) : List.of();
            zones = IntStream.range(0, groups.size())
                    .mapToObj(group -> zone(group, groups.get(group)))
                    .toList();
        }
        return zones;
    }

    @Override
    public boolean mayContainAny(List<Value> values, long firstRow, long endRow) {
        if (!believesFilters
                || values.stream().anyMatch(value -> value.hasInteger() && !statistics.isTrusted(value.getInteger()))) {
            return true;
        }
        if (filters == null) {
            filters = stripe.bloomFilters(column).stream().map(BloomFilter::new).toList();
        }
        if (filters.isEmpty()) {
            return true;
        }
        long[] hashes = values.stream().mapToLong(BloomFilter::hash).toArray();
        int stride = stripe.rowsPerGroup();
        return filters.subList((int) (firstRow / stride), (int) ((endRow - 1) / stride) + 1).stream()
                .anyMatch(filter -> Arrays.stream(hashes).anyMatch(filter::mayContain));
    }

    private Zone zone(int group, RowIndexEntry entry) {
        long first = (long) group * stripe.rowsPerGroup();
        long end = Math.min(first + stripe.rowsPerGroup(), stripe.rowCount());
        return new Zone(first, end, statistics.of(entry.getStatistics(), end - first));
    }
}
