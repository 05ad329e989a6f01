package dev.sluice.spark.plan;

import static dev.sluice.spark.interop.ScalaCollections.toScala;
import static java.util.Collections.singletonList;

import dev.sluice.client.estimate.ScanDecider;
import dev.sluice.estimator.Decision;
import dev.sluice.estimator.Estimate;
import dev.sluice.spark.read.ScanOutcome;
import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.metric.SQLMetrics;
import org.jspecify.annotations.Nullable;

/** The estimated and the real selectivity, in millionths because Spark's metrics are whole numbers. Driver only. */
final class SelectivityMetrics {
    private final SparkContext context;
    private final SQLMetric estimated;
    private final SQLMetric real;

    SelectivityMetrics(SparkContext context) {
        this.context = context;
        estimated = SQLMetrics.createMetric(context, "selectivity, estimated (bytes per million)");
        real = SQLMetrics.createMetric(context, "selectivity, real (bytes per million)");
    }

    void addTo(Map<String, SQLMetric> metrics) {
        metrics.put("estimatedSelectivity", estimated);
        metrics.put("selectivity", real);
    }

    /** Shows the estimate now. When the scan has finished, shows the real figure and gives it to later plans. */
    void follow(@Nullable Decision decision, ScanOutcome outcome, int partitions) {
        String execution = context.getLocalProperty(SQLExecution.EXECUTION_ID_KEY());
        Estimate estimate = decision == null ? null : decision.estimate();
        if (estimate != null) {
            show(estimated, estimate.selectivity(), execution);
        }
        outcome.whenFinished(partitions, finished -> {
            show(real, finished.value(), execution);
            if (decision != null && !finished.isCensored()) {
                ScanDecider.shared().addFeedback(decision, finished.value());
            }
        });
    }

    private void show(SQLMetric metric, double selectivity, @Nullable String execution) {
        metric.set((long) Math.ceil(selectivity * 1e6));
        SQLMetrics.postDriverMetricUpdates(context, execution, toScala(singletonList(metric)));
    }
}
