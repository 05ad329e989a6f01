package dev.sluice.spark;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Bucketed and sorted tables whose units are served and handed back in turn, in plans that rely on their order. */
@ExtendWith(Testbed.Resolver.class)
@ParameterizedClass
@ValueSource(strings = {"parquet", "orc"})
final class BucketsIT {
    /** Agents hand back a unit in which the text has a leading space. */
    private static final String FILTER = "CAST(numeral AS int) < 3";

    private final Session session;
    private final String format;
    private final String table;

    BucketsIT(String format, Testbed testbed) {
        this.format = format;
        session = testbed.session(
                "spark.sql.legacy.bucketedTableScan.outputOrdering", "true",
                "spark.sql.autoBroadcastJoinThreshold", "-1");
        table = create(2);
    }

    @Test
    void mergesBucketsWithoutAShuffleOrASort() {
        Run join = assertNeedsNoShuffle("""
                SELECT count(*), sum(a.id) FROM (SELECT id FROM %1$s WHERE %2$s) a
                JOIN (SELECT id FROM %1$s WHERE id %% 2 = 0) b ON a.id = b.id GROUP BY a.id HAVING a.id %% 50 = 0""");

        assertThat(join.nodes(SortExec.class)).isEmpty();
    }

    @Test
    void keepsTheOrderThatAWindowAndATopNRelyOn() {
        Run window = assertNeedsNoShuffle("SELECT id, count(*) OVER (PARTITION BY id) FROM %s WHERE %s");
        assertNeedsNoShuffle("SELECT id FROM %s WHERE %s ORDER BY id LIMIT 5000");

        assertThat(window.nodes(SortExec.class)).isEmpty();
    }

    @Test
    void joinsWithCoalescedBuckets() {
        session.set("spark.sql.bucketing.coalesceBucketsInJoin.enabled", "true");

        assertNeedsNoShuffle("SELECT a.id FROM (SELECT id FROM %s WHERE %s) a JOIN " + create(4) + " b ON a.id = b.id");
    }

    @Test
    void asksOnlyAboutTheBucketsThatSparkSelected() {
        // Spark would otherwise ignore the buckets of a scan whose partitioning nothing needs.
        session.set("spark.sql.sources.bucketing.autoBucketedScan.enabled", "false");
        String query = "SELECT numeral FROM " + table + " WHERE ";

        Run pruned = session.compare(query + "id = 77").assertServed();
        Run whole = session.compare(query + "id BETWEEN 77 AND 78").assertServed();

        assertThat(pruned.plan().toString()).contains("SelectedBucketsCount: 1 out of 2");
        assertThat(pruned.metric("unitsServed")).isLessThan(whole.metric("unitsServed"));
    }

    /** The rows must come in stock Spark's order, from agents and from Spark's reader. */
    private Run assertNeedsNoShuffle(String query) {
        Run run = session.compare(query.formatted(table, FILTER), true);

        assertThat(run.result().rows()).isNotEmpty();
        assertThat(run.nodes(ShuffleExchangeExec.class)).isEmpty();
        assertThat(run.metric("unitsServed")).isPositive();
        assertThat(run.handedBack()).containsOnlyKeys("doubtful_argument");
        return run;
    }

    private String create(int buckets) {
        String name = "sorted_" + format + "_" + buckets;
        session.spark().sql("""
                CREATE TABLE IF NOT EXISTS %s USING %s
                OPTIONS ('parquet.block.size' = 1, 'parquet.page.size.row.check.min' = 1000, 'orc.stripe.row.count' = 1000)
                CLUSTERED BY (id) SORTED BY (id) INTO %d BUCKETS
                AS SELECT id, concat(IF(id %% 6000 BETWEEN 2900 AND 3100, ' ', ''), id %% 5) AS numeral
                FROM range(0, 12000, 1, 1)""".formatted(name, format, buckets));
        return name;
    }
}
