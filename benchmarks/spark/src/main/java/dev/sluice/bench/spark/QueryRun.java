package dev.sluice.bench.spark;

import dev.sluice.bench.runner.Answer;
import dev.sluice.testing.cases.QueryResult;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.StorageStatistics;
import org.apache.spark.TaskFailedReason;
import org.apache.spark.TaskKilled;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** Runs a query when it is constructed, and gathers the rest later, off the clock. */
final class QueryRun {
    private final SparkSession spark;
    private final FailedTasks failedTasks = new FailedTasks();
    private final long hdfsBytesBefore = hdfsBytes();
    private final double millis;
    private @Nullable Dataset<Row> query;
    private List<Row> rows = List.of();
    private @Nullable String error;

    /** A task that Spark cancels because it no longer needs the result has not failed. */
    private static final class FailedTasks extends SparkListener {
        private final AtomicInteger count = new AtomicInteger();

        @Override
        public void onTaskEnd(SparkListenerTaskEnd end) {
            if (end.reason() instanceof TaskFailedReason && !(end.reason() instanceof TaskKilled)) {
                count.incrementAndGet();
            }
        }
    }

    QueryRun(SparkSession spark, String sql) {
        this.spark = spark;
        spark.sparkContext().addSparkListener(failedTasks);
        long start = System.nanoTime();
        try {
            query = spark.sql(sql);
            rows = query.collectAsList();
        } catch (Exception e) {
            error = Failures.rootCause(e);
        }
        millis = (System.nanoTime() - start) / 1e6;
    }

    double millis() {
        return millis;
    }

    Answer finish() throws TimeoutException {
        spark.sparkContext().listenerBus().waitUntilEmpty();
        spark.sparkContext().removeSparkListener(failedTasks);
        PlanMetrics metrics = new PlanMetrics();
        List<String> types = List.of();
        if (query != null && error == null) {
            metrics.add(query.queryExecution().executedPlan());
            types = Arrays.stream(query.schema().fields())
                    .map(field -> field.dataType().sql())
                    .toList();
        }
        QueryResult result =
                new QueryResult(types, rows.stream().map(QueryRun::values).toList());
        return new Answer(result, error, hdfsBytes() - hdfsBytesBefore, metrics.total(), failedTasks.count.get());
    }

    private static List<@Nullable Object> values(Row row) {
        List<@Nullable Object> values = new ArrayList<>(row.size());
        for (int column = 0; column < row.size(); column++) {
            values.add(row.get(column));
        }
        return values;
    }

    private static long hdfsBytes() {
        StorageStatistics statistics = FileSystem.getGlobalStorageStatistics().get("hdfs");
        return statistics.getLong("bytesRead");
    }
}
