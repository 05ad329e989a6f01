package dev.sluice.spark.plan;

import org.apache.spark.sql.SparkSession;

/** What other extensions' physical rules need of a plan. */
final class OtherRules {
    private static final int OWN_COLUMNAR_RULES = 1;

    private OtherRules() {}

    /**
     * Another columnar rule may know a scan only by its parent, as one must that filters rows after the transitions are in.
     * A node between the two would hide the scan from it, and so let forbidden rows through.
     */
    static boolean allowNodeOnScan(SparkSession session) {
        return session.sessionState().columnarRules().size() <= OWN_COLUMNAR_RULES;
    }
}
