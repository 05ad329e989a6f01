package dev.sluice.client.scan;

import dev.sluice.protocol.Commit;
import dev.sluice.protocol.Reason;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** What became of one task's splits. Units count when the task reaches them, and bytes when they arrive. */
public final class ScanCounters {
    private final Map<Reason, Long> handedBack = new EnumMap<>(Reason.class);
    private final AtomicLong receivedBytes = new AtomicLong();
    private final AtomicLong bufferedBytes = new AtomicLong();
    private long unitsServed;
    private long unitsPruned;
    private long inputBytes;
    private long waitNanos;
    private long rowsRejectedByJoinFilters;
    private long joinFiltersDropped;

    ScanCounters() {}

    /** Pruned units included. */
    public long unitsServed() {
        return unitsServed;
    }

    public long unitsPruned() {
        return unitsPruned;
    }

    /** A range that no agent looked at counts as one unit, since only the footer tells how many it holds. */
    public Map<Reason, Long> unitsHandedBack() {
        return Collections.unmodifiableMap(handedBack);
    }

    /** What the engine would have read for the served units. */
    public long inputBytes() {
        return inputBytes;
    }

    /** Everything that agents sent, output that was then dropped included. */
    public long receivedBytes() {
        return receivedBytes.get();
    }

    /** Output that has arrived and that the task has not taken yet. */
    public long bufferedBytes() {
        return bufferedBytes.get();
    }

    public long savedBytes() {
        return Math.max(0, inputBytes - receivedBytes());
    }

    /** How long the task stood still for agents. */
    public long waitNanos() {
        return waitNanos;
    }

    /** In served units, those skipped by statistics included. */
    public long rowsRejectedByJoinFilters() {
        return rowsRejectedByJoinFilters;
    }

    /** A filter counts once for each served unit in which it was set aside. */
    public long joinFiltersDropped() {
        return joinFiltersDropped;
    }

    void addServed(Commit commit) {
        unitsServed += commit.getUnits();
        unitsPruned += commit.getPruned() ? commit.getUnits() : 0;
        inputBytes += commit.getInputBytes();
        rowsRejectedByJoinFilters += commit.getRowsRejectedByJoinFilters();
        joinFiltersDropped += commit.getJoinFiltersDropped();
    }

    void addHandedBack(Reason reason) {
        handedBack.merge(reason, 1L, Long::sum);
    }

    void addReceived(long bytes) {
        receivedBytes.addAndGet(bytes);
    }

    void addBuffered(long bytes) {
        bufferedBytes.addAndGet(bytes);
    }

    void addWait(long nanos) {
        waitNanos += nanos;
    }
}
