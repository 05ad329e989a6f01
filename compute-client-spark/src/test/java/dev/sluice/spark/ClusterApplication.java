package dev.sluice.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import org.apache.spark.ExceptionFailure;
import org.apache.spark.SparkConf;
import org.apache.spark.TaskContext;
import org.apache.spark.deploy.master.Master;
import org.apache.spark.deploy.worker.Worker;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.types.DataTypes;
import org.slf4j.LoggerFactory;
import scala.Option;

/**
 * What {@link ExecutorsIT} submits. It starts a standalone cluster as the {@code local-cluster} master does, but with
 * its two workers at two addresses, because Spark never speculates on the host of the first attempt.
 */
public final class ClusterApplication {
    /** The function stays in Spark, above the scan and in its task. */
    private static final String QUERY = """
            SELECT flag, count(*), sum(id), sum(amount) FROM items WHERE quantity < 30 AND trip(id, '%s') GROUP BY flag""";

    private final Session session;
    private final List<SparkListenerTaskEnd> endedTasks = new CopyOnWriteArrayList<>();

    private ClusterApplication(SparkSession spark) {
        session = new Session(spark);
        spark.udf().register("trip", (UDF2<Long, String, Boolean>) ClusterApplication::trip, DataTypes.BooleanType);
        spark.sparkContext().addSparkListener(new SparkListener() {
            @Override
            public void onTaskEnd(SparkListenerTaskEnd end) {
                endedTasks.add(end);
            }
        });
    }

    /** Takes the table's address, its schema, and a folder for the workers. */
    public static void main(String[] arguments) {
        int status = 1;
        try (SparkSession spark =
                SparkSession.builder().master(startCluster(arguments[2])).getOrCreate()) {
            spark.read().schema(arguments[1]).parquet(arguments[0]).createOrReplaceTempView("items");
            new ClusterApplication(spark).check();
            status = 0;
        } catch (Exception | AssertionError e) {
            LoggerFactory.getLogger(ClusterApplication.class).error("A check failed", e);
        } finally {
            System.exit(status);
        }
    }

    private static String startCluster(String folder) {
        SparkConf conf = new SparkConf();
        String master = Master.startRpcEnvAndEndpoint("127.0.0.1", 0, 0, conf)
                ._1()
                .address()
                .toSparkURL();
        for (int number = 1; number <= 2; number++) {
            Worker.startRpcEnvAndEndpoint(
                    "127.0.0." + number,
                    0,
                    0,
                    1,
                    1024,
                    new String[] {master},
                    folder,
                    Option.apply(number),
                    conf,
                    Option.empty());
        }
        return master;
    }

    private void check() throws TimeoutException {
        Run undisturbed = session.compare(QUERY.formatted("none")).assertServed();

        assertSameRowsAndCounts("fail", undisturbed);
        assertThat(endedTasks).anyMatch(task -> task.reason() instanceof ExceptionFailure);

        assertSameRowsAndCounts("stall", undisturbed);
        assertThat(endedTasks)
                .anyMatch(
                        task -> task.taskInfo().speculative() && task.taskInfo().successful());

        // The metrics of reasons reach the driver in a way of their own.
        Run handedBack = session.compare("SELECT sum(try_divide(id, tiny)) IS NULL FROM items WHERE id < 3000");
        assertThat(handedBack.handedBack()).containsOnlyKeys("division_by_zero");
    }

    private void assertSameRowsAndCounts(String fault, Run undisturbed) throws TimeoutException {
        endedTasks.clear();
        Run run = session.run(QUERY.formatted(fault)).assertSameAs(undisturbed, false);
        for (String count : List.of("unitsServed", "numOutputRows")) {
            assertThat(run.metric(count)).as("%s after %s", count, fault).isEqualTo(undisturbed.metric(count));
        }
        // The agents' own messages vary by a few bytes.
        for (String size : List.of("bytesReceived", "selectivity")) {
            assertThat(run.metric(size))
                    .as("%s after %s", size, fault)
                    .isPositive()
                    .isCloseTo(undisturbed.metric(size), withinPercentage(3));
        }
        session.spark().sparkContext().listenerBus().waitUntilEmpty(60_000);
    }

    /** After some served rows, fails every task's first attempt, or stalls that of the first task. */
    private static boolean trip(long id, String fault) throws InterruptedException {
        TaskContext task = TaskContext.get();
        boolean struck = fault.equals("fail") || (fault.equals("stall") && task.partitionId() == 0);
        if (!struck || task.attemptNumber() > 0 || id % 1000 < 500) {
            return true;
        }
        Instant limit = Instant.now().plus(Duration.ofMinutes(3));
        while (fault.equals("stall") && Instant.now().isBefore(limit)) {
            task.killTaskIfInterrupted();
            Thread.sleep(50);
        }
        throw new IllegalStateException("the first attempt ends here");
    }
}
