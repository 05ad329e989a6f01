package dev.sluice.bench.spark;

import dev.sluice.bench.runner.Outcome;
import dev.sluice.bench.runner.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.StorageStatistics;
import org.apache.spark.TaskFailedReason;
import org.apache.spark.TaskKilled;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.SparkSession;

/** Runs a workload when it is constructed, each client on a thread, and gathers the rest later, off the clock. */
final class WorkloadRun {
    private final SparkSession spark;
    private final FailedTasks failedTasks = new FailedTasks();
    private final long hdfsBytesBefore = hdfsBytes();
    private final List<QueryRun> runs = new ArrayList<>();
    private final double millis;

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

    WorkloadRun(SparkSession spark, Workload workload, Executor threads) {
        this.spark = spark;
        spark.sparkContext().addSparkListener(failedTasks);
        long start = System.nanoTime();
        long deadline = start + workload.repeatFor().toNanos();
        List<CompletableFuture<List<QueryRun>>> clients = workload.clients().stream()
                .map(sql -> CompletableFuture.supplyAsync(() -> repeat(spark, sql, deadline), threads))
                .toList();
        clients.forEach(client -> runs.addAll(client.join()));
        millis = (System.nanoTime() - start) / 1e6;
    }

    double millis() {
        return millis;
    }

    Outcome finish() throws TimeoutException {
        spark.sparkContext().listenerBus().waitUntilEmpty();
        spark.sparkContext().removeSparkListener(failedTasks);
        return new Outcome(
                runs.stream().map(QueryRun::answer).toList(), hdfsBytes() - hdfsBytesBefore, failedTasks.count.get());
    }

    private static List<QueryRun> repeat(SparkSession spark, String sql, long deadlineNanos) {
        List<QueryRun> runs = new ArrayList<>();
        do {
            runs.add(new QueryRun(spark, sql));
        } while (System.nanoTime() - deadlineNanos < 0);
        return runs;
    }

    private static long hdfsBytes() {
        StorageStatistics statistics = FileSystem.getGlobalStorageStatistics().get("hdfs");
        return statistics.getLong("bytesRead");
    }
}
