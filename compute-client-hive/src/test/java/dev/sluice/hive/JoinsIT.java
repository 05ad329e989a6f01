package dev.sluice.hive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What Hive's joins do to a scan at run time. */
@ExtendWith(Testbed.Resolver.class)
final class JoinsIT {
    private static final String FEW = "WITH few AS (SELECT * FROM items WHERE id IN (3, 50, 700, 701, 2999)) ";
    private static final String OWN_SCANS = "hive.optimize.shared.work=false";
    private static final String SMALL_TABLES = "hive.auto.convert.join.noconditionaltask.size=100000000";

    private final SqlClient hive;

    JoinsIT(Testbed testbed) {
        hive = testbed.use("parquet", "items items_gzip events calendar");
    }

    @Test
    void servesAJoinOnThePartitionColumn() {
        String sql = """
                SELECT e.optype, sum(e.bytes) FROM events e JOIN calendar c ON e.pt_d = c.pt_d
                WHERE c.weekday = 'Thursday' AND e.bytes > 50000 GROUP BY e.optype
                """;
        hive.compare(sql).assertServed();
    }

    @Test
    void agentsApplyTheRangeAndTheBloomFilterOfASemijoin() {
        Run run = hive.compare(
                        "SELECT a.id, a.note FROM items a JOIN items_gzip b ON a.id = b.id WHERE b.tiny = 3",
                        "hive.auto.convert.join=false",
                        "hive.disable.unsafe.external.table.operations=false",
                        "hive.tez.bigtable.minsize.semijoin.reduction=1",
                        "hive.tez.min.bloom.filter.entries=1",
                        "hive.tez.dynamic.semijoin.reduction.threshold=-1000")
                .assertServed()
                .assertPushed("BETWEEN DynamicValue")
                .assertPushed("id IN bloom filter");
        assertThat(run.result().rows()).isNotEmpty();
        assertThat(run.counter("units_pruned")).isPositive();
        assertThat(run.counter("rows_received")).isLessThan(1000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"id", "code", "shipped", "amount"})
    void agentsApplyTheKeysOfAMapJoin(String key) {
        assumeKeysCanBeListed();
        Run run = mapJoin("SELECT a.id, a.note FROM items a JOIN few b ON a.%s = b.%s".formatted(key, key))
                .assertPushed(key + " IN map join");
        assertThat(run.result().rows()).isNotEmpty();
        assertThat(run.counter("rows_rejected")).isGreaterThan(3 * run.counter("rows_received"));
    }

    @Test
    void aSmallTablesKeyStandsForTheScansOwn() {
        assumeKeysCanBeListed();
        Run run = mapJoin("""
SELECT b.id, a.note, b.note FROM (SELECT * FROM items_gzip WHERE tiny > -100) b JOIN items a ON b.id = a.id
WHERE b.id IN (SELECT quantity FROM few)
""").assertPushed("PushedJoinFilters: [id IN map join, id IN map join]");

        assertThat(run.result().rows()).isNotEmpty();
        assertThat(run.counter("rows_rejected")).isPositive();
    }

    @Test
    void branchesThatShareAScanGetTheKeysOfAll() {
        assumeKeysCanBeListed();
        Run run = hive.compare(branches("JOIN"), SMALL_TABLES).assertServed().assertPushed("id IN any of 2 map joins");

        assertThat(run.result().rows()).isNotEmpty();
        assertThat(run.counter("rows_rejected")).isPositive();
    }

    @Test
    void noKeysIfOneBranchNeedsEveryRow() {
        assertThat(hive.compare(branches("LEFT JOIN"), SMALL_TABLES)
                        .assertServed()
                        .routes())
                .noneMatch(route -> route.contains("any of"));
    }

    @Test
    void keysPassAnEarlierJoin() {
        assumeKeysCanBeListed();
        mapJoin("""
SELECT a.id, b.note, c.note FROM items a LEFT JOIN few b ON a.quantity = b.quantity
JOIN few c ON a.code = c.code AND coalesce(b.id, 0) <> c.big
""").assertPushed("PushedJoinFilters: [code IN map join]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "LEFT JOIN few b ON a.id = b.id",
                "JOIN few b ON a.quantity <=> b.quantity",
                "WHERE NOT EXISTS (SELECT 1 FROM few b WHERE a.id = b.id)"
            })
    void noKeysWhereAnUnmatchedRowOrANullCounts(String join) {
        assertThat(mapJoin("SELECT a.id, a.note FROM items a " + join).routes())
                .noneMatch(route -> route.contains("PushedJoinFilters"));
    }

    @Test
    void saysWhyAKeyIsLeftOut() {
        mapJoin("SELECT a.id, a.note FROM items a JOIN few b ON a.quantity <=> b.quantity")
                .assertPushed("NotPushed(unsupported_expression): join filter on quantity");
    }

    @Test
    void goesOnWithoutKeysThatCannotBeListed() {
        assumeKeysCanBeListed();
        Run run = hive.compare(
                        FEW + "SELECT a.note FROM items a JOIN few b ON a.id = b.id",
                        SMALL_TABLES,
                        OWN_SCANS,
                        "hive.vectorized.execution.mapjoin.native.fast.hashtable.enabled=true")
                .assertServed()
                .assertPushed("id IN map join");
        assertThat(run.counter("rows_rejected")).isZero();
    }

    private Run mapJoin(String sql) {
        return hive.compare(FEW + sql, SMALL_TABLES, OWN_SCANS).assertServed();
    }

    private static String branches(String secondJoin) {
        return """
SELECT * FROM (SELECT a.flag, sum(a.big) AS total FROM items a JOIN items_gzip b ON a.id = b.id WHERE b.tiny = 3 GROUP BY a.flag) x
JOIN (SELECT a.flag, max(a.big) AS top, count(b.note) AS notes FROM items a %s (SELECT * FROM items_gzip WHERE quantity = 7) b ON a.id = b.id GROUP BY a.flag) y
ON x.total <> y.top
""".formatted(secondJoin);
    }

    private static void assumeKeysCanBeListed() {
        assumeFalse(HiveUnderTest.IS_HIVE_3);
    }
}
