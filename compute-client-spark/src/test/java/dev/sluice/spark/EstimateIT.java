package dev.sluice.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.security.PrivilegedAction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.execution.exchange.ReusedExchangeExec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The decision at plan time. What is learnt lasts across sessions, so each test has scans of its own. */
@ExtendWith(Testbed.Resolver.class)
final class EstimateIT {
    private final Session session;

    EstimateIT(Testbed testbed) {
        testbed.awaitAgents();
        session = testbed.session("spark.sluice.mode", "auto", "spark.sluice.estimate-timeout", "30s");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc"})
    void samplesATableThatWasNeverAnalysedAndThenLearns(String format) {
        String query = "SELECT id, word FROM " + create("fresh_" + format, format) + " WHERE substr(word, 2, 1) = '7'";
        double sampled = estimate(session.explain(query), "sample");

        Run run = session.compare(query).assertServed();

        double real = (double) run.metric("bytesReceived")
                / (double) (run.metric("bytesReceived") + run.metric("bytesSaved"));
        assertThat(sampled).isBetween(real / 2, real * 2);
        assertThat(run.metric("estimatedSelectivity") / 1e6).isBetween(sampled * 0.99, sampled * 1.01);
        assertThat(run.metric("selectivity") / 1e6).isBetween(real * 0.99, real * 1.01);
        assertThat(estimate(session.explain(query, "formatted"), "feedback")).isBetween(real * 0.99, real * 1.01);
        PrivilegedAction<String> explain = () -> session.explain(query);
        assertThat(UserGroupInformation.createRemoteUser("other").doAs(explain)).doesNotContain("(feedback)");
    }

    @Test
    void usesStatisticsWhereTheyCanAnswer() {
        session.spark().sql("ANALYZE TABLE " + create("analysed", "parquet") + " COMPUTE STATISTICS FOR ALL COLUMNS");
        String query = "SELECT id FROM analysed WHERE score < 50";
        double estimate = estimate(session.explain(query), "statistics");

        double real = session.compare(query).assertServed().metric("selectivity") / 1e6;

        assertThat(estimate).isBetween(real / 3, real * 3);
        assertThat(session.explain("SELECT id FROM analysed WHERE word LIKE '%77%'"))
                .contains("(sample), push");
        assertThat(session.explain(query + " AND id > 9")).contains("(sample), push");
    }

    @Test
    void leavesAnUnselectiveScanAloneUnlessTheJobSaysOtherwise() {
        String query = "SELECT score FROM " + create("halved", "parquet") + " WHERE score % 2 = 0";
        session.spark().conf().set("spark.sluice.max-selectivity", "0.1");
        assertThat(session.explain(query)).contains("SluiceSkipped", "NotPushed(not_selective)", "(sample), above");

        SparkContext context = session.spark().sparkContext();
        try {
            context.setLocalProperty("sluice.max-selectivity", "1");
            session.compare(query).assertServed();
            context.setLocalProperty("sluice.mode", "always");
            assertThat(session.run(query).assertServed().plan().toString()).doesNotContain("estimate=");
            context.setLocalProperty("sluice.mode", "off");
            assertThat(session.run(query).plan().toString()).doesNotContain("Sluice");
        } finally {
            context.setLocalProperty("sluice.max-selectivity", null);
            context.setLocalProperty("sluice.mode", null);
        }
    }

    @Test
    void leavesATinyScanAlone() {
        session.spark().conf().set("spark.sluice.min-scan-size", "1m");
        assertThat(session.explain("SELECT id FROM events WHERE bytes < 77"))
                .contains("SluiceSkipped", "NotPushed(small_file)");
    }

    @Test
    void runsNoSubqueryAndDoesNotDeclineOverAnUnknownValue() {
        session.spark().conf().set("spark.sluice.max-selectivity", "0.1");
        String subquery = "SELECT CAST(raise_error(CAST(max(id) AS string)) AS bigint) FROM range(3)";
        assertThat(session.explain("SELECT big FROM items WHERE big > (" + subquery + ")"))
                .contains("SluiceScan", "(sample), try");
    }

    @Test
    void equalScansStillShareAnExchange() {
        session.spark().conf().set("spark.sql.autoBroadcastJoinThreshold", -1);
        Run run = session.compare(
                "WITH t AS (SELECT id FROM items WHERE quantity = 13) SELECT * FROM t JOIN t u USING (id)");
        assertThat(run.assertServed().nodes(ReusedExchangeExec.class)).hasSize(1);
        assertThat(run.plan().toString()).contains("(sample), push");
    }

    private String create(String table, String format) {
        session.spark().sql("""
                CREATE TABLE %s USING %s AS SELECT xxhash64(id) AS id, pmod(hash(id), 1000) AS score,
                md5(CAST(id AS string)) AS word FROM range(0, 60000, 1, 1)""".formatted(table, format));
        return table;
    }

    private static double estimate(String plan, String source) {
        Matcher matcher =
                Pattern.compile("estimate=([0-9.]+) \\(" + source + "\\)").matcher(plan);
        assertThat(matcher.find()).as(plan).isTrue();
        return Double.parseDouble(matcher.group(1));
    }
}
