package dev.sluice.hive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.sluice.testing.tables.SharedTable;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each kind of pushed work, and the way back to Hive's reader. */
@ExtendWith(Testbed.Resolver.class)
final class PushdownIT {
    private final Testbed testbed;

    PushdownIT(Testbed testbed) {
        this.testbed = testbed;
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc"})
    void returnsOnlyTheRowsAndColumnsThatPassTheFilter(String format) {
        Run run = compare(format, """
                SELECT id, flag, tiny, small, big, discount, amount, wide, ratio, shipped, note, vacant, single, hex(payload)
                FROM items WHERE quantity < 25 AND category <> 'air' AND discount BETWEEN 0.02 AND 0.09
                """).assertServed();
        assertThat(run.counter("rows_received"))
                .isGreaterThan(1024)
                .isEqualTo(run.result().rows().size());
        assertThat(run.counter("bytes_received")).isPositive();
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc"})
    void mergesServedAggregatesWithThoseOfAUnitHandedBackInMidSplit(String format) {
        Run run = compare(format, """
                SELECT category, flag, count(*), sum(amount * (1 - discount)), avg(discount), sum(ratio), min(shipped), max(note), max(wide)
                FROM items WHERE 1 / (id - 5500) < 1 OR tiny > 0 GROUP BY category, flag
                """).assertPushed("PushedAggregates");
        assertThat(run.handedBack()).containsExactly("division_by_zero");
        assertThat(run.counter("handed_back_division_by_zero")).isOne();
        assertThat(run.counter("units_served")).isGreaterThan(5);
        assertThat(run.counter("bytes_saved")).isPositive();
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc"})
    void givesEachUnitToOneOfManyGroupedSplits(String format) {
        Run run = compare(
                format,
                "SELECT id, note FROM items WHERE 1 / (id % 3000) > 0.002",
                "hive.exec.orc.split.strategy=ETL",
                "mapreduce.input.fileinputformat.split.maxsize=70000",
                "tez.grouping.split-count=2");
        assertThat(run.handedBack()).containsExactly("division_by_zero");
        assertThat(run.counter("units_served")).isPositive();
    }

    @Test
    void keepsThePartitionsValuesAfterAUnitHandedBackInMidSplit() {
        SqlClient hive = testbed.use("parquet", "");
        hive.run("CREATE EXTERNAL TABLE parted (id bigint) PARTITIONED BY (day string, region int) STORED AS PARQUET");
        hive.run("ALTER TABLE parted ADD PARTITION (day = 'Monday', region = 7) LOCATION '%s'"
                .formatted(testbed.cluster.uri() + SharedTable.ITEMS.path()));

        Run run = hive.compare("SELECT id, day, region FROM parted WHERE 1 / (id % 3000 - 1500) < 0.001");

        assertThat(run.handedBack()).containsExactly("division_by_zero");
        assertThat(run.counter("units_served")).isPositive();
    }

    @Test
    void prunesByAVarcharColumn() {
        SqlClient hive = testbed.use("orc", "items");
        hive.runStock(
                "CREATE TABLE labels STORED AS ORC AS SELECT CAST(100000 + id AS varchar(6)) AS label FROM items");

        Run run = hive.compare("SELECT * FROM labels WHERE label IN ('099999', '200000')")
                .assertServed();

        assertThat(run.counter("units_pruned")).isEqualTo(run.counter("units_served"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"a / b", "a / a", "a / 0.30", "a / c", "a * CAST(1.5 AS decimal(4,2))", "a * 1.5", "a * b"})
    void computesShortDecimalsAsHiveDoes(String value) {
        SqlClient hive = testbed.use("orc", "items");
        hive.runStock("""
                CREATE TABLE IF NOT EXISTS short_decimals STORED AS ORC AS
                SELECT CAST(1 + id / 7 AS decimal(7,2)) AS a, CAST(quantity + 1 AS decimal(5,0)) AS b,
                  CAST(quantity + 1 AS smallint) AS c FROM items
                """);

        hive.compare("SELECT sum(%s) FROM short_decimals".formatted(value)).assertServed();
    }

    @Test
    void leavesTheRestOfAFilterToHive() {
        compare(
                        "orc",
                        "SELECT category, count(*) FROM items WHERE reverse(note) > 'a' AND quantity > 40 GROUP BY category")
                .assertServed()
                .assertPushed("NotPushed(unsupported_expression): (reverse(note) > 'a')")
                .assertPushed("PushedFilters: [(quantity > 40)]");
    }

    @Test
    void stopsAtALimit() {
        Run run = compare("parquet", "SELECT quantity FROM items WHERE quantity IN (7, 1000) LIMIT 3, 4")
                .assertServed()
                .assertPushed("PushedLimit: 7");
        assertThat(run.result().rows()).hasSize(4);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void returnsTheFirstRowsOfAnOrder(boolean withKeyOperator) {
        Run run = compare(
                        "orc",
                        "SELECT id, note FROM items ORDER BY quantity * tiny DESC NULLS LAST, category NULLS FIRST, id LIMIT 15",
                        "hive.optimize.topnkey=" + withKeyOperator)
                .assertServed()
                .assertPushed("PushedTopN: 15");
        assertThat(run.counter("rows_received")).isLessThan(2000);
    }

    @Test
    void keepsEveryRowOfTheFirstGroups() {
        Run run = compare(
                        "orc",
                        "SELECT quantity, count(*) FROM items WHERE tiny > 0 GROUP BY quantity ORDER BY quantity LIMIT 3",
                        "hive.map.aggr=false")
                .assertServed();
        assertThat(run.routes()).noneMatch(route -> route.contains("PushedTopN"));
    }

    @Test
    void comparesADateWithAMidnight() {
        compare(
                        "orc",
                        "SELECT flag, count(*) FROM items WHERE shipped <= DATE '2020-07-09' - INTERVAL '90' DAY GROUP BY flag")
                .assertServed()
                .assertPushed("PushedAggregates");
    }

    @Test
    void groupsByPartitionColumns() {
        compare(
                        "parquet",
                        "SELECT pt_d, region, sum(bytes) FROM events WHERE region = 1 OR bytes < 50000 GROUP BY pt_d, region")
                .assertServed()
                .assertPushed("PushedAggregates");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc"})
    void readsTimestamps(String format) {
        Run run = compare(
                        format,
                        "SELECT id, created FROM items WHERE created > TIMESTAMP '2020-07-12 12:00:00.0003' AND quantity < 9")
                .assertServed();
        assertThat(run.result().rows()).isNotEmpty();
    }

    @Test
    void findsThatNaNFailsEveryComparison() {
        compare("parquet", "SELECT id, ratio FROM extremes WHERE ratio > 1.0E308 OR ratio = ratio + 1 OR -1 >= ratio")
                .assertServed();
    }

    @Test
    void servesBranchesThatShareAScan() {
        assumeFalse(HiveUnderTest.IS_HIVE_3, "Hive 3 scans the table twice");
        compare("parquet", """
                SELECT * FROM (SELECT flag, sum(id) AS ids FROM items WHERE quantity < 9 GROUP BY flag) a
                JOIN (SELECT flag, max(id) AS top FROM items WHERE tiny = 3 GROUP BY flag) b ON a.ids > b.top
                """, "hive.auto.convert.join=false").assertServed().assertPushed("] or [");
    }

    @Test
    void addsNoCounterWhereTezsLimitMightBeReached() {
        String sql = """
                SELECT a.flag, count(*) FROM items a JOIN items_gzip b ON a.id = b.id JOIN events e ON e.id = b.quantity
                WHERE a.tiny = 3 GROUP BY a.flag ORDER BY 2, 1
                """;
        int needed = compare("parquet", sql).assertServed().statement().counterCount();

        Run run = compare("parquet", sql, "tez.counters.max=" + (needed - 1))
                .assertPushed("PushedFilters")
                .assertPushed("NoCounters: raise tez.counters.max");

        assertThat(run.counters()).isEmpty();
        assertThat(run.statement().counterCount()).isLessThan(needed);
        // Operators count in this group. The number of Tez's own counters differs from run to run.
        assertThat(run.statement().counters("HIVE"))
                .isNotEmpty()
                .hasSizeLessThanOrEqualTo(
                        testbed.hive.runStock(sql).statement().counters("HIVE").size());
    }

    @Test
    void readsTheTableItselfWhenNoAgentListens() throws IOException {
        int vacantPort = testbed.cluster.addAgents().port();
        Run run = compare("parquet", "SELECT flag, sum(amount) FROM items GROUP BY flag", "sluice.port=" + vacantPort);
        assertThat(run.handedBack()).containsExactly("agent_unavailable");
        assertThat(run.counter("units_served")).isZero();
    }

    private Run compare(String format, String sql, String... settings) {
        return testbed.use(format, sql).compare(sql, settings);
    }
}
