package dev.sluice.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.tables.SharedTable;
import java.util.Map;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Parquet files in HDFS that are read by something other than Spark's own file source. */
@ExtendWith(Testbed.Resolver.class)
final class OtherSourcesIT {
    private static final String DELTA_EXTENSION = "io.delta.sql.DeltaSparkSessionExtension";

    private final Testbed testbed;

    OtherSourcesIT(Testbed testbed) {
        this.testbed = testbed;
    }

    /** As Delta's and Hudi's are. */
    public static final class TableFormat extends ParquetFileFormat {
        private static final long serialVersionUID = 1;
    }

    @Test
    void leavesASubclassOfTheParquetFormatAlone() {
        Session session = testbed.session();
        String format = TableFormat.class.getName();
        session.spark().read().format(format).load(SharedTable.ITEMS.path()).createOrReplaceTempView("subclassed");

        session.compare("SELECT sum(id) FROM subclassed WHERE quantity = 1")
                .assertLeftAlone("unsupported_format", format);
    }

    @ParameterizedTest
    @ValueSource(strings = {"true", "false"})
    void saysWhyAVersion2ScanIsLeftAlone(String vectorized) {
        Session session = testbed.session(
                "spark.sql.sources.useV1SourceList", "", "spark.sql.parquet.enableVectorizedReader", vectorized);
        session.spark().read().parquet(SharedTable.EVENTS.path()).createOrReplaceTempView("second_version");
        String query = "SELECT region, sum(bytes) FROM second_version WHERE optype = '11' GROUP BY region";

        session.compare(query).assertLeftAlone("unsupported_scan", "DataSource V2");
        assertThat(session.runStock(query).plan().toString()).doesNotContain("Sluice");
    }

    @Test
    @EnabledIf(value = "hasDelta", disabledReason = "needs -Pdelta")
    void leavesADeltaTableWithDeletedRowsAlone() {
        Session session = testbed.separateSession(Map.of(
                "spark.sql.extensions",
                DELTA_EXTENSION + "," + SluiceExtension.class.getName(),
                "spark.sql.catalog.spark_catalog",
                "org.apache.spark.sql.delta.catalog.DeltaCatalog",
                "spark.databricks.delta.snapshotPartitions",
                "1"));
        session.spark().sql("""
                CREATE TABLE lake USING delta TBLPROPERTIES (delta.enableDeletionVectors = true)
                AS SELECT id FROM range(0, 100, 1, 1)""");
        String query = "SELECT id FROM lake WHERE id > 49";
        String format = "org.apache.spark.sql.delta.DeltaParquetFileFormat";
        session.compare(query).assertLeftAlone("unsupported_format", format);

        session.spark().sql("DELETE FROM lake WHERE id % 2 = 0");

        Run run = session.compare(query).assertLeftAlone("unsupported_format", format);
        assertThat(run.result().rows()).hasSize(25);
    }

    static boolean hasDelta() {
        return ClassLoader.getSystemResource(DELTA_EXTENSION.replace('.', '/') + ".class") != null;
    }
}
