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
    private Lookup.Rarity rarity = Lookup.Rarity.UNKNOWN;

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

    /** The rarest of the filter's look-ups bounds what it keeps. */
    void addLookup(Lookup.Rarity other) {
        rarity = other.share() < rarity.share() ? other : rarity;
    }

    boolean isEmpty() {
        return weights == 0;
    }

    /** Finding nothing does not show that there is nothing: the unseen rows count as if half a survivor was found. */
    double share() {
        if (kept > 0 || rows == 0) {
            return weightedShares / weights;
        }
        return Math.min(rarity.share(), weightedUnseenShares * 0.5 / rows / weights);
    }

    /** Survivors that are expected once in the table, and are no part of the share. */
    int uniqueRows() {
        return kept > 0 ? 0 : rarity.uniqueRows();
    }

    /** Whether the filter asks for values so rare that further stops would hardly find one. */
    boolean areTooRareToFind() {
        return kept == 0 && !narrowedByIndex && rows > 0 && rarity.share() * rows < 0.5;
    }

    boolean wereFound() {
        return kept > 0;
    }

    boolean isSparse() {
        return kept < FEW && !areTooRareToFind();
    }

    /** Whether these stops say little about other rows. One stop alone cannot show otherwise. */
    boolean isUneven() {
        return !areTooRareToFind() && (kept == 0 || narrowedByIndex || stops.size() < 2 || disagree());
    }

    /** Whether some stop differs from the mean by more than chance and a half. */
    boolean disagree() {
        return stops.stream().anyMatch(this::standsOut);
    }

    private boolean standsOut(Stop stop) {
        double expected = stop.rows * kept / rows;
        return Math.abs(stop.kept - expected) > expected / 2 + 3 * Math.sqrt(expected);
    }
}
