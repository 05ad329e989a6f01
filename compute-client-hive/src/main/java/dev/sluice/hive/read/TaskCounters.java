package dev.sluice.hive.read;

import dev.sluice.client.scan.ScanCounters;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Reasons;
import org.apache.hadoop.mapred.Reporter;

/** The Tez counters of the group {@code Sluice}. */
final class TaskCounters {
    private static final String GROUP = "Sluice";

    private final Reporter reporter;

    TaskCounters(Reporter reporter) {
        this.reporter = reporter;
    }

    void add(ScanCounters split) {
        reporter.incrCounter(GROUP, "units_served", split.unitsServed());
        reporter.incrCounter(GROUP, "units_pruned", split.unitsPruned());
        reporter.incrCounter(GROUP, "bytes_received", split.receivedBytes());
        reporter.incrCounter(GROUP, "bytes_saved", split.savedBytes());
        reporter.incrCounter(GROUP, "rows_rejected", split.rowsRejectedByJoinFilters());
        reporter.incrCounter(GROUP, "join_filters_dropped", split.joinFiltersDropped());
        reporter.incrCounter(GROUP, "wait_micros", split.waitNanos() / 1000);
        split.unitsHandedBack().forEach(this::addHandedBack);
    }

    void addServedRows(int rows) {
        reporter.incrCounter(GROUP, "rows_received", rows);
    }

    void addHandedBack(Reason reason, long units) {
        reporter.incrCounter(GROUP, "handed_back_" + Reasons.label(reason), units);
    }
}
