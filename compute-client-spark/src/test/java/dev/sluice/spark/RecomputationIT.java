package dev.sluice.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.execution.SparkPlan;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Spark computes a partition again, and counts it again, when its output is lost with an executor. */
@ExtendWith(Testbed.Resolver.class)
final class RecomputationIT {
    @Test
    void countsEachPartitionOnceInTheSelectivity(Testbed testbed) {
        Session session = testbed.session("spark.sql.files.maxPartitionBytes", "512k");
        String query = "SELECT id, note FROM items WHERE quantity = 12 OR id < 900";
        long selectivity = session.compare(query).assertServed().metric("selectivity");
        SparkPlan plan = session.spark().sql(query).queryExecution().executedPlan();
        JavaRDD<Integer> rows = plan.execute().toJavaRDD().map(row -> row.numFields());
        int partitions = rows.getNumPartitions();

        for (int attempt = 0; attempt < partitions; attempt++) {
            rows.collectPartitions(new int[] {0});
        }
        assertThat(Run.withoutResult(plan).metric("selectivity"))
                .as("while others have yet to run")
                .isZero();
        rows.collectPartitions(IntStream.range(1, partitions).toArray());

        assertThat(Run.withoutResult(plan).metric("selectivity")).isCloseTo(selectivity, withinPercentage(1));
    }
}
