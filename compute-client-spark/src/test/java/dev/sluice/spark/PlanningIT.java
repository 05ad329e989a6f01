package dev.sluice.spark;

import static dev.sluice.spark.interop.ScalaCollections.toScala;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.sluice.spark.plan.SluiceScanExec;
import dev.sluice.testing.tables.SharedTable;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.SubqueryBroadcastExec;
import org.apache.spark.sql.execution.exchange.BroadcastExchangeExec;
import org.apache.spark.sql.execution.exchange.ReusedExchangeExec;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** What Spark does around a scan must go on working around a pushed one. */
@ParameterizedClass(name = "adaptive = {0}")
@ValueSource(booleans = {true, false})
@ExtendWith(Testbed.Resolver.class)
final class PlanningIT {
    private final Testbed testbed;
    private final Session session;

    PlanningIT(boolean adaptive, Testbed testbed) {
        this.testbed = testbed;
        session = testbed.session("spark.sql.adaptive.enabled", Boolean.toString(adaptive));
    }

    @Test
    void pushesAPathReadWithoutACatalog() {
        session.spark().read().parquet(SharedTable.EVENTS.path()).createOrReplaceTempView("by_path");
        session.compare("SELECT pt_d, region, sum(bytes) FROM by_path WHERE optype = '11' GROUP BY ALL")
                .assertServed();
    }

    @Test
    void prunesPartitionsDynamicallyWithTheJoinsOwnBroadcast() {
        Run run = session.compare("""
                SELECT /*+ BROADCAST(c) */ e.optype, sum(e.bytes) FROM events e JOIN calendar c ON e.pt_d = c.pt_d
                WHERE c.weekday = 'Thursday' AND e.bytes > 50000 GROUP BY e.optype""");

        run.assertServed();
        assertThat(run.nodes(SubqueryBroadcastExec.class)).hasSize(1);
        assertThat(run.nodes(BroadcastExchangeExec.class)).hasSize(1);
        assertThat(run.metric(FileSourceScanExec.class, "numFiles"))
                .as("one day's two files, and the calendar")
                .isEqualTo(3);
    }

    @Test
    void reusesTheExchangeOfEqualScansOnly() {
        String query = """
                SELECT /*+ MERGE(a) */ a.id, b.tiny FROM
                (SELECT id, tiny FROM items WHERE quantity = 1 AND reverse(note) > '1') a JOIN
                (SELECT id, tiny FROM items WHERE quantity = %d AND reverse(note) > '1') b
                ON a.id = b.id AND (a.tiny <= b.tiny OR a.tiny IS NULL)""";

        assertThat(session.compare(query.formatted(1)).assertServed().nodes(ReusedExchangeExec.class))
                .hasSize(1);
        assertThat(session.compare(query.formatted(2)).assertServed().nodes(ReusedExchangeExec.class))
                .isEmpty();
    }

    @Test
    void runsARepeatedSubqueryOnceAndPushesItsValue() {
        Run run = session.compare("""
                SELECT id FROM items WHERE amount > (SELECT avg(amount) FROM items_gzip) AND quantity = 1
                UNION ALL
                SELECT id FROM items_plain WHERE amount < (SELECT avg(amount) FROM items_gzip) AND quantity = 2""");

        run.assertServed();
        assertThat(run.nodes(SluiceScanExec.class)).hasSize(3);
        assertThat(run.plan().toString()).doesNotContain("NotPushed");
    }

    @Test
    void pushesTheValuesOfMergedAndEmptySubqueries() {
        Run run = session.compare("""
                SELECT count(*) FROM items
                WHERE quantity > (SELECT min(quantity) FROM items_gzip) AND quantity < (SELECT max(quantity) FROM items_gzip)
                AND (tiny = 1 OR big = (SELECT big FROM items_plain WHERE id < 0))""");

        assertThat(run.assertServed().plan().toString()).doesNotContain("NotPushed");
    }

    @Test
    void keepsASubqueryInAConjunctThatStays() {
        session.compare("SELECT id FROM items WHERE quantity = 3 AND reverse(note) > (SELECT max(pt_d) FROM calendar)")
                .assertServed();
    }

    @Test
    void leavesAScanToSparkWhenASubquerysValueCannotBeSent() {
        Run run = session.compare("SELECT id FROM extremes WHERE huge < (SELECT max(huge) FROM extremes)");

        assertThat(run.handedBack()).containsKey("unsupported_expression");
    }

    @Test
    void keepsBucketsAndTheirOrder() {
        session.spark().sql("""
                CREATE TABLE IF NOT EXISTS bucketed USING parquet CLUSTERED BY (id) SORTED BY (id) INTO 3 BUCKETS
                AS SELECT /*+ REPARTITION(1) */ id, quantity, amount FROM items WHERE id < 5000""");
        session.spark().conf().set("spark.sql.legacy.bucketedTableScan.outputOrdering", true);

        Run join = session.compare("""
                SELECT /*+ MERGE(a) */ a.id, b.amount FROM bucketed a JOIN bucketed b ON a.id = b.id
                WHERE a.quantity < 20 AND b.quantity > 10""");
        Run aggregate = session.compare("SELECT id, sum(amount) FROM bucketed WHERE quantity < 9 GROUP BY id");

        assertThat(join.assertServed().nodes(ShuffleExchangeExec.class)).isEmpty();
        assertThat(join.plan().toString()).doesNotContain("Sort [");
        assertThat(aggregate.assertServed().nodes(ShuffleExchangeExec.class)).isEmpty();
        session.compare("SELECT amount FROM bucketed WHERE id = 77").assertServed();

        // With no shuffle between them, the final aggregate takes the partial one's groups as sorted.
        Run sorted = session.compare("SELECT id, max(CAST(quantity AS string)) FROM bucketed GROUP BY id");
        Run top = session.compare("SELECT id, amount FROM bucketed WHERE quantity < 9 ORDER BY id LIMIT 9", true);
        assertThat(sorted.assertServed().plan().toString()).doesNotContain("PushedAggregates");
        top.assertServed();
    }

    @Test
    void stopsAtALimitAndCountsItsOffset() {
        Run run = session.compare("SELECT id FROM items WHERE quantity > 1 LIMIT 5 OFFSET 3", true);

        assertThat(run.assertServed().plan().toString()).contains("PushedLimit: [8]");
        assertThat(run.metric("numOutputRows")).isEqualTo(8);
    }

    @Test
    void returnsOnlyTheTopRowsOfEachUnit() {
        Run run = session.compare("SELECT id, big FROM items ORDER BY big DESC, id LIMIT 5 OFFSET 3", true);
        Run large = session.compare("SELECT id FROM items ORDER BY big DESC, id LIMIT 10001", true);

        assertThat(run.assertServed().plan().toString()).contains("PushedLimit: [8]", "PushedOrder");
        assertThat(run.metric("numOutputRows")).isLessThan(large.metric("numOutputRows") / 10);
        assertThat(large.assertServed().plan().toString()).doesNotContain("PushedLimit");
    }

    @Test
    void tellsTopRowsOfDifferentOrdersApart() {
        List<SparkPlan> scans = Stream.of("ASC", "ASC", "DESC")
                .<SparkPlan>map(direction -> session.compare(
                                "SELECT id, big FROM items ORDER BY big %s, id LIMIT 4".formatted(direction), true)
                        .assertServed()
                        .nodes(SluiceScanExec.class)
                        .get(0))
                .toList();

        assertThat(scans.get(0).sameResult(scans.get(1))).isTrue();
        assertThat(scans.get(0).sameResult(scans.get(2))).isFalse();
    }

    @Test
    void raisesSparksErrorForAMalformedPattern() {
        session.assertSameError("SELECT id FROM phrases WHERE phrase LIKE '_!a' ESCAPE '!'");
        session.assertSameError("SELECT id FROM phrases WHERE phrase LIKE '_a!' ESCAPE '!'");
        assertThat(session.explain("SELECT id FROM phrases WHERE phrase RLIKE '(a'"))
                .contains("NotPushed(unsupported_expression)");
    }

    @Test
    void addsNoErrorFromAProjectionThatSparkEvaluatesLate() {
        Run run = session.compare("""
                SELECT /*+ BROADCAST(r) */ i.share FROM (SELECT tiny, 100 % tiny AS share FROM items WHERE quantity = 3) i
                JOIN (SELECT cast(id AS tinyint) AS tiny FROM range(1, 4)) r ON i.tiny = r.tiny""");

        assertThat(run.assertServed().result().rows()).isNotEmpty();
    }

    @Test
    void keepsTheRowOrderThatSeededFunctionsDependOn() {
        session.compare("SELECT id, rand(7), monotonically_increasing_id() FROM items WHERE quantity = 5", true)
                .assertServed();
    }

    @Test
    void flattensLongDisjunctions() {
        String condition = IntStream.range(0, 100)
                .mapToObj(i -> "(id > %d AND id < %d)".formatted(100 * i, 100 * i + 3))
                .collect(Collectors.joining(" OR "));

        Run run = session.compare("SELECT id FROM items WHERE " + condition);

        assertThat(run.assertServed().plan().toString()).doesNotContain("NotPushed");
    }

    @Test
    void buildsTheBuffersOfTryAggregates() {
        Run run =
                session.compare("SELECT flag, try_sum(big), try_sum(vacant), try_avg(amount) FROM items GROUP BY flag");

        assertThat(run.assertServed().plan().toString()).contains("PushedAggregates");
        assertThat(session.compare("SELECT try_sum(big) FROM extremes WHERE big > 0")
                        .handedBack())
                .containsOnlyKeys("arithmetic_overflow");
    }

    @Test
    void padsChars() {
        session.spark()
                .sql("CREATE TABLE IF NOT EXISTS padded (id bigint, category char(8)) USING parquet LOCATION '%s'"
                        .formatted(SharedTable.ITEMS.path()));

        Run padded = session.compare("SELECT id, category FROM padded WHERE category = 'air' AND id < 900");

        assertThat(padded.plan().toString()).doesNotContain("NotPushed");
        assertThat(padded.assertServed().result().rows()).isNotEmpty();
    }

    @Test
    void leavesCollationsToSpark() {
        assumeFalse(session.isSpark3(), "Collations came with Spark 4");

        Run collated = session.compare("SELECT id FROM items WHERE category COLLATE UTF8_LCASE = 'AIR' AND id < 900");

        assertThat(collated.plan().toString()).contains("NotPushed");
        assertThat(collated.assertServed().result().rows()).isNotEmpty();
    }

    @Test
    void honoursCaseSensitivity() {
        session.spark().conf().set("spark.sql.caseSensitive", true);

        session.compare("SELECT id, score FROM evolved WHERE score = 7 OR id IS NULL")
                .assertServed();
    }

    @Test
    void worksWithoutGeneratedCodeOrTheVectorizedReader() {
        Session interpreted = testbed.session(
                "spark.sql.codegen.wholeStage", "false",
                "spark.sql.codegen.factoryMode", "NO_CODEGEN",
                "spark.sql.parquet.enableVectorizedReader", "false");
        String query = "SELECT category, flag, sum(wide), avg(tiny), min(shipped) FROM items_gzip GROUP BY ALL";

        interpreted.compare(query).assertServed();
        interpreted.spark().conf().set("spark.sluice.buffer-size", "1");
        assertThat(interpreted.compare(query).handedBack()).containsOnlyKeys("output_too_large");
    }

    @Test
    void honoursAFilterThatAnotherRuleAddsBeneathIt() {
        String query = "SELECT id, flag FROM items WHERE quantity = 6";
        SparkPlan scan = session.run(query).nodes(SluiceScanExec.class).get(0);
        SparkPlan rowFilter =
                new FilterExec(scan.output().last(), scan.children().head());

        SparkPlan changed = scan.withNewChildren(toScala(List.of(rowFilter)));

        assertThat(changed.executeCollect())
                .hasSameSizeAs(session.runStock(query + " AND flag").result().rows());
        assertThat(changed.metrics().apply("handedBack.unsupported_scan").value())
                .isPositive();
    }

    @Test
    void cachesAndSerialisesAPushedPlan() {
        String query = "SELECT id, note FROM items WHERE quantity = 6";
        Run stock = session.runStock(query);
        try {
            Run.of(session.spark().sql(query).cache()).assertSameAs(stock, false);
        } finally {
            session.spark().catalog().clearCache();
        }
        assertThat(session.run(query).nodes(SluiceScanExec.class).get(0).toJSON())
                .contains("SluiceScanExec");
    }
}
