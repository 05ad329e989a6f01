package dev.sluice.scan.filter;

import dev.sluice.scan.expression.Evaluator;
import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.vector.Selection;

/**
 * A join filter among the conjuncts. Being optional, it rests while it rejects too little for what it costs, each time
 * for longer. It is tried again because the data may be sorted.
 */
final class JoinConjunct extends Conjunct {
    private static final int TRIAL_ROWS = 4 * Selection.BATCH_ROWS;
    private static final long FIRST_REST_ROWS = 4L * TRIAL_ROWS;
    private static final long LONGEST_REST_ROWS = 32L * TRIAL_ROWS;
    /** The least that a rejected row saves in decoding, encoding and joining it, in the unit of a probe's cost. */
    private static final double ROW_WORTH = 100;

    private final double minRejectedShare;
    private int trialRows;
    private int trialRejected;
    private long restingRows;
    private long nextRestRows = FIRST_REST_ROWS;
    private long rowsRejected;
    private boolean dropped;

    JoinConjunct(Evaluator probe, double probeCost, double decodingCost) {
        super(probe, probeCost + decodingCost);
        minRejectedShare = (BASE_COST + probeCost) / ROW_WORTH;
    }

    @Override
    void apply(Selection rows) {
        int before = rows.count();
        if (restingRows > 0) {
            restingRows -= before;
            return;
        }
        try {
            super.apply(rows);
        } catch (HandBackException e) {
            // If anything else needs what failed here, it fails again there.
            rest(Long.MAX_VALUE);
            return;
        }
        rowsRejected += before - rows.count();
        trialRejected += before - rows.count();
        trialRows += before;
        if (trialRows >= TRIAL_ROWS) {
            endTrial();
        }
    }

    long rowsRejected() {
        return rowsRejected;
    }

    boolean wasDropped() {
        return dropped;
    }

    private void endTrial() {
        if (trialRejected < minRejectedShare * trialRows) {
            rest(nextRestRows);
            nextRestRows = Math.min(LONGEST_REST_ROWS, 2 * nextRestRows);
        } else {
            nextRestRows = FIRST_REST_ROWS;
        }
        trialRows = 0;
        trialRejected = 0;
    }

    private void rest(long rows) {
        restingRows = rows;
        dropped = true;
    }
}
