package dev.sluice.scan.sample;

import java.util.ArrayList;
import java.util.List;

/** The share of rows that a filter keeps, from the stops of a sample. */
final class Survivors {
    /** Fewer than this leave the share uncertain by more than a third. */
    private static final int FEW = 12;

    private final List<Stop> stops = new ArrayList<>();
    private double weights;
    private double weightedShares;
    private double weightedUnseenShares;
    private double rows;
    private double kept;
    private boolean narrowedByIndex;

    record Stop(int rows, int kept) {}

    /**
     * @param openShare the share of the unit's rows that its indexes leave open
     * @param rowsRepresented how many of those the stop stands for
     */
    void add(Stop stop, double openShare, double weight, double rowsRepresented) {
        stops.add(stop);
        rows += stop.rows;
        kept += stop.kept;
        weights += weight;
        weightedShares += weight * openShare * stop.kept / stop.rows;
        weightedUnseenShares += weight * openShare * Math.max(0, 1 - stop.rows / rowsRepresented);
        narrowedByIndex |= openShare < 1;
    }

    /** For a unit that an index or a dictionary has ruled out. */
    void addEmptyUnit(double weight) {
        weights += weight;
        narrowedByIndex = true;
    }

    boolean isEmpty() {
        return weights == 0;
    }

    /** Finding nothing does not show that there is nothing: the unseen rows count as if half a survivor was found. */
    double share() {
        return (kept > 0 || rows == 0 ? weightedShares : weightedUnseenShares * 0.5 / rows) / weights;
    }

    boolean wereFound() {
        return kept > 0;
    }

    boolean isSparse() {
        return kept < FEW;
    }

    /** Whether some stop differs from the mean by more than chance and a half. One stop alone cannot show otherwise. */
    boolean isUneven() {
        return kept == 0
                || narrowedByIndex
                || stops.size() < 2
                || stops.stream().anyMatch(this::standsOut);
    }

    private boolean standsOut(Stop stop) {
        double expected = stop.rows * kept / rows;
        return Math.abs(stop.kept - expected) > expected / 2 + 3 * Math.sqrt(expected);
    }
}
