package dev.sluice.scan.filter;

import dev.sluice.scan.expression.Evaluator;
import dev.sluice.scan.format.UnitColumn;
import dev.sluice.scan.vector.Selection;
import java.util.BitSet;
import java.util.List;

/** A predicate that may run at any place in a filter's order, and what it has been seen to reject. */
class Conjunct {
    /** What a conjunct costs for a row apart from decoding, in the time of decoding one stored byte. */
    static final double BASE_COST = 3;

    private final Evaluator predicate;
    private final double costPerRow;
    private double rowsSeen;
    private double rowsRejected;

    Conjunct(Evaluator predicate, double costPerRow) {
        this.predicate = predicate;
        this.costPerRow = costPerRow;
    }

    static double decodingCost(BitSet used, List<UnitColumn> columns, long rowCount) {
        long storedBytes = used.stream()
                .mapToLong(column -> columns.get(column).storedBytes())
                .sum();
        return (double) storedBytes / (double) rowCount;
    }

    void apply(Selection rows) {
        int before = rows.count();
        predicate.select(rows);
        rowsSeen += before;
        rowsRejected += before - rows.count();
    }

    final boolean rejectsWholeUnit() {
        return predicate.rejectsWholeUnit();
    }

    /** With nothing seen yet, half the rows are taken to be rejected. */
    final double costPerRejectedRow() {
        return costPerRow * (rowsSeen + 2) / (rowsRejected + 1);
    }

    /** Lets the order follow data that changes along the unit. */
    final void fadeHistory() {
        rowsSeen *= 0.75;
        rowsRejected *= 0.75;
    }
}
