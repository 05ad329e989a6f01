package dev.sluice.spark;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.SparkPlan;
import scala.Option;

/** A user's application, in Java 8. It names no class of Sluice's, since only Spark's own class loader has the jar. */
public final class SubmittedQuery {
    private SubmittedQuery() {}

    public static void main(String[] arguments) {
        // Spark applies the extension anew for a second session that is built from nothing.
        SparkSession.builder().getOrCreate();
        SparkSession.clearActiveSession();
        SparkSession.clearDefaultSession();
        SparkSession spark = SparkSession.builder().getOrCreate();

        spark.read().parquet(arguments[0]).createOrReplaceTempView("items");
        Dataset<Row> query = spark.sql(arguments[1]);
        query.collectAsList().forEach(row -> System.out.println("Row: " + row.mkString(", ")));
        Option<SparkPlan> scan = query.queryExecution()
                .executedPlan()
                .find(node -> node.metrics().contains("unitsServed"));
        if (scan.isDefined()) {
            System.out.println(
                    "Units served: " + scan.get().metrics().apply("unitsServed").value());
        }
        System.out.println("Java: " + System.getProperty("java.specification.version"));
        spark.stop();
    }
}
