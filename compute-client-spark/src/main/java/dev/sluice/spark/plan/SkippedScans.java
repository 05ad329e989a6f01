package dev.sluice.spark.plan;

import dev.sluice.protocol.Reason;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.v2.BatchScanExec;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Marks the scans that are left alone. */
final class SkippedScans {
    private static final Logger LOG = LoggerFactory.getLogger(SkippedScans.class);
    /** By name, because Spark may have been built without Hive. */
    private static final String HIVE_SCAN = "org.apache.spark.sql.hive.execution.HiveTableScanExec";

    private SkippedScans() {}

    /** Whether this reads a table by other means than Spark's file source. Neither kind is part of generated code. */
    static boolean isForeign(SparkPlan node) {
        return node instanceof BatchScanExec || node.getClass().getName().equals(HIVE_SCAN);
    }

    static SparkPlan markForeign(SparkPlan scan) {
        Explanation explanation = new Explanation();
        if (scan instanceof BatchScanExec) {
            explanation.addNotPushed(Reason.UNSUPPORTED_SCAN, "DataSource V2");
        } else {
            explanation.addNotPushed(Reason.UNSUPPORTED_FORMAT, "Hive SerDe, not converted to Spark's own reader");
        }
        return mark(scan, explanation);
    }

    /** Where no marker is allowed, the reason is only logged. */
    static SparkPlan mark(SparkPlan scan, Explanation explanation) {
        if (!OtherRules.allowNodeOnScan(scan.session())) {
            LOG.info("Sluice leaves {} alone: {}", scan.nodeName(), explanation.brief(scan.conf()));
            return scan;
        }
        SparkPlan marker = new SluiceSkippedExec(scan, explanation);
        marker.copyTagsFrom(scan);
        return marker;
    }
}
