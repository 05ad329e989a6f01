package dev.sluice.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Where versions of Spark, or of the Java beneath it, plan or evaluate differently. */
@ExtendWith(Testbed.Resolver.class)
final class VersionDifferencesIT {
    /** Each bucket has several row groups, so an agent's partial results would show if they were taken as final. */
    private static final List<String> GROUPED = List.of(
            "SELECT DISTINCT quantity FROM by_quantity WHERE id > 3",
            "SELECT quantity, count(*), sum(amount) FROM by_quantity WHERE id > 3 GROUP BY quantity",
            "SELECT quantity, max(note), count(DISTINCT tiny) FROM by_quantity WHERE id > 3 GROUP BY quantity",
            "SELECT DISTINCT flag FROM items WHERE id > 3",
            "SELECT flag, avg(amount), min(note) FROM items WHERE id > 3 GROUP BY flag");

    private final Session session;

    VersionDifferencesIT(Testbed testbed) {
        session = testbed.session();
    }

    @ParameterizedTest
    @CsvSource({
        "combineAdjacentAggregation, true",
        "combineAdjacentAggregation, false",
        "bypassPartialAggregation, true",
        "useHashAggregateExec, false"
    })
    void takesNoOtherAggregateForAPartialOne(String setting, String value) {
        setIfKnown("spark.sql.execution." + setting, value);
        session.spark().sql("""
                CREATE TABLE IF NOT EXISTS by_quantity USING parquet OPTIONS ('parquet.block.size' = 16384)
                CLUSTERED BY (quantity) INTO 2 BUCKETS
                AS SELECT /*+ REPARTITION(1) */ id, quantity, tiny, amount, note FROM items""");

        for (boolean adaptive : List.of(true, false)) {
            session.spark().conf().set("spark.sql.adaptive.enabled", adaptive);
            GROUPED.forEach(query -> session.compare(query).assertServed());
        }
    }

    @Test
    void leavesAloneAScanThatSparkRunsAsOneTask() {
        setIfKnown("spark.sql.optimizer.singleTaskExecution.enabled", "true");
        new ScratchTable(session, "parquet").write("id % 7 AS key").readAs("key bigint");

        Run run = session.compare("SELECT key, count(*) FROM stored GROUP BY key");

        assertThat(run.plan().toString()).contains("NotPushed(unsupported_scan): [single-partition scan]");
    }

    @Test
    void regressesOverTheRowsThatThisSparkTakes() {
        ScratchTable.assertAllPushed(
                session, "SELECT regr_slope(if(flag, ratio, NULL), quantity), regr_intercept(tiny, id) FROM items");
    }

    @ParameterizedTest
    @ValueSource(strings = {"[^a[b]]", "[^\\]a-c&&b]", "\\R", "(?i)x|\\p{Upper}"})
    void keepsARegularExpressionThatJava8ReadsOtherwise(String pattern) {
        Run run = session.compare(search(pattern)).assertServed();

        assertThat(run.plan().toString()).contains("NotPushed(unsupported_expression)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"[^a\\[&][d]", "[a-c&&[^b]]", "\\p{Lower}", "(?i)C"})
    void pushesItsHarmlessKin(String pattern) {
        ScratchTable.assertAllPushed(session, search(pattern));
    }

    private static String search(String pattern) {
        return "SELECT id FROM items WHERE id < 500 AND code RLIKE r'" + pattern + "'";
    }

    private void setIfKnown(String key, String value) {
        assumeTrue(session.spark().conf().isModifiable(key), "This Spark has no " + key);
        session.spark().conf().set(key, value);
    }
}
