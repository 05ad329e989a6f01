package dev.sluice.spark.read;

import static dev.sluice.spark.interop.ScalaCollections.toScala;

import dev.sluice.client.scan.ScanCounters;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Reasons;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.metric.SQLMetrics;
import scala.Tuple2;

/** A scan's SQL metrics. */
public final class ScanMetrics implements Serializable {
    private static final long serialVersionUID = 1;
    private static final long UNSET = -1;

    private final transient Map<String, SQLMetric> byKey = new HashMap<>();
    /** Served rows are added at the end of a task, and stock rows as they pass. */
    final SQLMetric outputRows;

    private final SQLMetric served;
    private final SQLMetric pruned;
    private final SQLMetric handedBack;
    private final SQLMetric bytesSaved;
    private final SQLMetric bytesReceived;
    private final SQLMetric waitTime;
    private final SQLMetric rejectedRows;
    private final SQLMetric droppedFilters;
    private final ReasonMetrics byReason;
    public final ScanOutcome outcome = new ScanOutcome();

    public ScanMetrics(SparkContext context) {
        outputRows = add("numOutputRows", SQLMetrics.createMetric(context, "number of output rows"));
        served = add("unitsServed", SQLMetrics.createMetric(context, "units served"));
        pruned = add("unitsPruned", SQLMetrics.createMetric(context, "units served from statistics"));
        handedBack = add("unitsHandedBack", SQLMetrics.createMetric(context, "units handed back"));
        bytesSaved = add("bytesSaved", SQLMetrics.createSizeMetric(context, "bytes saved", UNSET));
        bytesReceived = add("bytesReceived", SQLMetrics.createSizeMetric(context, "bytes received", UNSET));
        waitTime = add("waitTime", SQLMetrics.createNanoTimingMetric(context, "time waiting for agents", UNSET));
        rejectedRows = add("rowsRejected", SQLMetrics.createMetric(context, "rows rejected by join filters"));
        droppedFilters = add("joinFiltersDropped", SQLMetrics.createMetric(context, "join filters dropped"));
        context.register(outcome);
        byReason = new ReasonMetrics(context);
        byReason.forEach((reason, metric) -> add("handedBack." + Reasons.label(reason), metric));
    }

    /** On the driver only. */
    public Map<String, SQLMetric> byKey() {
        return byKey;
    }

    /** On the driver, for a scan that no task will ask an agent about. Each of its partitions counts as a unit. */
    public void reportDeclinedScan(SparkContext context, Reason reason, int partitions) {
        addHandedBack(reason, partitions);
        SQLMetrics.postDriverMetricUpdates(
                context,
                context.getLocalProperty(SQLExecution.EXECUTION_ID_KEY()),
                toScala(Arrays.asList(handedBack, byReason.of(reason))));
    }

    void reportTask(int partition, ScanCounters counters, long servedRows) {
        outcome.add(new Tuple2<>(partition, counters));
        outputRows.add(servedRows);
        served.add(counters.unitsServed());
        pruned.add(counters.unitsPruned());
        bytesSaved.add(counters.savedBytes());
        bytesReceived.add(counters.receivedBytes());
        waitTime.add(counters.waitNanos());
        rejectedRows.add(counters.rowsRejectedByJoinFilters());
        droppedFilters.add(counters.joinFiltersDropped());
        counters.unitsHandedBack().forEach(this::addHandedBack);
    }

    private void addHandedBack(Reason reason, long units) {
        handedBack.add(units);
        byReason.of(reason).add(units);
    }

    private SQLMetric add(String key, SQLMetric metric) {
        byKey.put(key, metric);
        return metric;
    }
}
