package dev.sluice.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.spark.plan.SluiceScanExec;
import java.time.Duration;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.ui.SQLAppStatusStore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(Testbed.Resolver.class)
final class MetricsIT {
    /** Of the table's twelve row groups, statistics rule out all but two. */
    private static final String QUERY = "SELECT id, note FROM items WHERE id < 1500 AND quantity = 4";

    private final Session session;

    MetricsIT(Testbed testbed) {
        session = testbed.session();
    }

    @Test
    void countsRowsBytesAndUnits() {
        Run run = session.compare(QUERY);

        assertThat(run.metric("numOutputRows")).isEqualTo(run.result().rows().size());
        assertThat(run.metric("unitsServed")).isEqualTo(12);
        assertThat(run.metric("unitsPruned")).isEqualTo(10);
        assertThat(run.metric("bytesReceived")).isPositive().isLessThan(run.metric("bytesSaved"));
        assertThat(run.metric(FileSourceScanExec.class, "numOutputRows")).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ".timestamp", ".stringPredicate"})
    void prunesNothingWhenSparkIsToldNotTo(String kind) {
        session.spark().conf().set("spark.sql.parquet.filterPushdown" + kind, false);

        assertThat(session.compare(QUERY).assertServed().metric("unitsPruned")).isZero();
    }

    @Test
    void countsReceivedBytesAsTheTasksInput() throws TimeoutException {
        SparkContext context = session.spark().sparkContext();
        AtomicLong inputBytes = new AtomicLong();
        SparkListener listener = new SparkListener() {
            @Override
            public void onTaskEnd(SparkListenerTaskEnd end) {
                inputBytes.addAndGet(end.taskMetrics().inputMetrics().bytesRead());
            }
        };
        context.listenerBus().waitUntilEmpty();
        context.addSparkListener(listener);

        Run run = session.run(QUERY);

        context.listenerBus().waitUntilEmpty();
        context.removeSparkListener(listener);
        assertThat(inputBytes).hasValue(run.metric("bytesReceived"));
    }

    @Test
    void showsOnlyTheReasonsThatOccurred() throws TimeoutException {
        session.spark().conf().set("spark.sluice.buffer-size", "1");
        SparkPlan scan = session.run(QUERY).nodes(SluiceScanExec.class).get(0);
        session.spark().sparkContext().listenerBus().waitUntilEmpty();
        SQLAppStatusStore store = session.spark().sharedState().statusStore();
        long execution = store.executionsList().last().executionId();

        await().atMost(Duration.ofMinutes(1))
                .until(() -> isShown(store, execution, scan, "handedBack.output_too_large"));
        assertThat(isShown(store, execution, scan, "handedBack.agent_busy")).isFalse();
    }

    private static boolean isShown(SQLAppStatusStore store, long execution, SparkPlan scan, String key) {
        return store.executionMetrics(execution)
                .contains(scan.metrics().apply(key).id());
    }
}
