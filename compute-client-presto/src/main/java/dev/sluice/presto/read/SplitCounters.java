package dev.sluice.presto.read;

import com.facebook.presto.common.RuntimeStats;
import com.facebook.presto.common.RuntimeUnit;
import com.facebook.presto.spi.ConnectorPageSource;
import dev.sluice.client.scan.PolledScanReader;
import dev.sluice.client.scan.ScanCounters;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Reasons;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a split reports to Presto: the totals over agents and stock readers, and Sluice's own runtime statistics. */
final class SplitCounters {
    private final RuntimeStats stats = new RuntimeStats();
    private final Map<String, Long> reported = new HashMap<>();

    /** Of the agents, and of the stock readers that have finished. */
    private long bytes;

    private long positions;
    private long readNanos;

    private long receivedBytes;
    private long followedBytes;
    private long followedNanos;

    void addHandedBack(Reason reason) {
        raise(handedBack(reason), RuntimeUnit.NONE, 1);
    }

    void addServedRows(int rows) {
        positions += rows;
        raise("rows_received", RuntimeUnit.NONE, reported.getOrDefault("rows_received", 0L) + rows);
    }

    void follow(ScanCounters agents, long waitedNanos) {
        bytes += agents.receivedBytes() - receivedBytes;
        receivedBytes = agents.receivedBytes();
        readNanos += waitedNanos;
        raise("units_served", RuntimeUnit.NONE, agents.unitsServed());
        raise("units_pruned", RuntimeUnit.NONE, agents.unitsPruned());
        raise("bytes_received", RuntimeUnit.BYTE, receivedBytes);
        raise("bytes_saved", RuntimeUnit.BYTE, agents.savedBytes());
        raise("rows_rejected", RuntimeUnit.NONE, agents.rowsRejectedByJoinFilters());
        raise("join_filters_dropped", RuntimeUnit.NONE, agents.joinFiltersDropped());
        raise("wait_nanos", RuntimeUnit.NANO, agents.waitNanos());
        agents.unitsHandedBack().forEach((reason, units) -> raise(handedBack(reason), RuntimeUnit.NONE, units));
    }

    /** Tells the client how fast the stock reader's link is. */
    void follow(ConnectorPageSource stock, @Nullable PolledScanReader client) {
        long newBytes = stock.getCompletedBytes() - followedBytes;
        long newNanos = stock.getReadTimeNanos() - followedNanos;
        followedBytes += newBytes;
        followedNanos += newNanos;
        if (client != null) {
            client.addRawRead(newBytes, newNanos);
        }
    }

    void addFinished(ConnectorPageSource stock) {
        bytes = bytes(stock);
        positions = positions(stock);
        readNanos = readNanos(stock);
        followedBytes = 0;
        followedNanos = 0;
        stats.mergeWith(stock.getRuntimeStats());
    }

    long bytes(@Nullable ConnectorPageSource stock) {
        return bytes + (stock == null ? 0 : stock.getCompletedBytes());
    }

    long positions(@Nullable ConnectorPageSource stock) {
        return positions + (stock == null ? 0 : stock.getCompletedPositions());
    }

    long readNanos(@Nullable ConnectorPageSource stock) {
        return readNanos + (stock == null ? 0 : stock.getReadTimeNanos());
    }

    RuntimeStats runtimeStats() {
        return stats;
    }

    /** Presto's metrics can only be added to. */
    private void raise(String name, RuntimeUnit unit, long total) {
        Long before = reported.put(name, total);
        stats.addMetricValueIgnoreZero("sluice_" + name, unit, before == null ? total : total - before);
    }

    private static String handedBack(Reason reason) {
        return "handed_back_" + Reasons.label(reason);
    }
}
