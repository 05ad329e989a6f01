package dev.sluice.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sluice.spark.plan.SluiceScanExec;
import java.util.List;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.exchange.BroadcastExchangeExec;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;
import org.apache.spark.sql.internal.SQLConf$;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Only hints make a broadcast here. Each of the 200 products has 40 sales, and ten products are {@code chosen}. */
@ExtendWith(Testbed.Resolver.class)
final class JoinFiltersIT {
    private static final int SALES = 8000;
    private static final int CHOSEN_SALES = 400;
    private static final String ADAPTIVE = "spark.sql.adaptive.enabled";
    private static final String KEYS = """
            CAST(nullif(k, 199) AS int) AS product, CAST(k - 100 AS smallint) AS low, k * 1000003 AS wide,
            concat('é', k) AS label, date_add(DATE'2020-01-01', CAST(k AS int)) AS day,
            CAST(k / 4 AS decimal(9,2)) AS price, IF(k = 0, -0D, k / 2) AS ratio""";

    private static Testbed testbed;

    private final Session session = newSession();

    @BeforeAll
    static void createTables(Testbed shared) {
        testbed = shared;
        Session writer = testbed.session("spark.sluice.mode", "off");
        List.of(
                        "CREATE DATABASE joins",
                        "USE joins",
                        "CREATE TABLE sales USING parquet AS SELECT id, %s FROM (SELECT id, id %% 200 AS k FROM range(0, %d, 1, 2))"
                                .formatted(KEYS, SALES),
                        "CREATE TABLE products USING parquet AS SELECT k % 20 AS maker, " + KEYS
                                + " FROM (SELECT id AS k FROM range(0, 200, 1, 1))",
                        "CREATE TABLE makers USING parquet AS SELECT id AS maker, id % 10 AS land FROM range(0, 20, 1, 1)",
                        "CREATE TABLE padded (code char(6)) USING parquet",
                        "INSERT INTO padded SELECT label FROM sales",
                        "CREATE VIEW chosen AS SELECT * FROM products WHERE maker = 0")
                .forEach(writer.spark()::sql);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "s.product = c.product",
                "s.wide = c.wide",
                "s.label = c.label",
                "s.day = c.day",
                "s.price = c.price",
                "s.low = CAST(c.low AS bigint)",
                "s.product = c.product AND s.low = c.low",
                "s.label = c.label AND s.day = c.day"
            })
    void rejectsEveryRowWithoutAMatch(String condition) {
        Run run = compare("SELECT /*+ BROADCAST(c) */ s.id, c.maker FROM sales s JOIN chosen c ON " + condition);

        assertThat(run.assertServed().result().rows()).hasSize(CHOSEN_SALES);
        assertThat(filtered(run))
                .singleElement()
                .satisfies(scan -> assertThat(rows(scan)).isEqualTo(CHOSEN_SALES));
        assertThat(run.metric("rowsRejected")).isPositive();
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            semi | 1 | SELECT /*+ BROADCAST(c) */ id FROM sales s LEFT SEMI JOIN chosen c ON s.product = c.product
            build side on the left | 1 | SELECT /*+ BROADCAST(c) */ id FROM chosen c JOIN sales s ON s.product = c.product
            null-safe | 1 | SELECT /*+ BROADCAST(p) */ id FROM sales s JOIN products p ON s.product <=> p.product \
                WHERE p.maker = 19
            padded text | 1 | SELECT /*+ BROADCAST(c) */ code FROM padded JOIN chosen c ON code = rpad(c.label, 6)
            aggregated build side | 1 | SELECT /*+ BROADCAST(c) */ id, n FROM sales s \
                JOIN (SELECT low, count(*) AS n FROM chosen GROUP BY low) c ON s.low = c.low
            union | 2 | SELECT /*+ BROADCAST(c) */ id FROM chosen c JOIN \
                (SELECT id, product AS k FROM sales UNION ALL SELECT id, low FROM sales WHERE id > 9) u ON k = c.product
            stacked | 1 | SELECT /*+ BROADCAST(c, p) */ id FROM sales s JOIN chosen c ON s.wide = c.wide \
                JOIN products p ON s.day = p.day WHERE p.low < 0
            narrowed by a later join | 1 | SELECT /*+ BROADCAST(p, m) */ id FROM sales s \
                JOIN products p ON s.wide = p.wide JOIN makers m ON p.maker = m.maker WHERE land = 3
            both sides of a shuffled join | 2 | SELECT /*+ BROADCAST(c) */ s.id, p.maker FROM sales s \
                JOIN products p ON s.wide = p.wide JOIN chosen c ON s.wide = c.wide AND c.low <= p.low
            from one side to the other's groups | 2 | SELECT /*+ BROADCAST(c) */ id FROM sales s \
                JOIN chosen c ON s.wide = c.wide WHERE s.price > (SELECT 0.2 * avg(price) FROM sales t WHERE t.wide = c.wide)
            into the other side of an outer join | 2 | SELECT /*+ BROADCAST(c) */ s.id, p.day FROM sales s \
                JOIN chosen c ON s.wide = c.wide LEFT JOIN (SELECT * FROM products WHERE low > 0) p ON s.wide = p.wide
            into the other side of an anti join | 2 | SELECT /*+ BROADCAST(c) */ s.id FROM sales s \
                JOIN chosen c ON s.wide = c.wide LEFT ANTI JOIN products p ON s.wide = p.wide AND p.low > 0
            groups | 1 | SELECT /*+ BROADCAST(c) */ total FROM chosen c \
                JOIN (SELECT day, sum(price) AS total, count(DISTINCT id) FROM sales GROUP BY day) s ON s.day = c.day
            """)
    void filtersScans(String name, int scans, String query) {
        for (boolean adaptive : List.of(true, false)) {
            session.spark().conf().set(ADAPTIVE, adaptive);
            Run run = compare(query).assertServed();

            assertThat(run.result().rows()).isNotEmpty();
            assertThat(filtered(run))
                    .as("%s", run.plan())
                    .hasSize(scans)
                    .allSatisfy(scan -> assertThat(metric(scan, "rowsRejected")).isPositive());
        }
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            left outer | sales s LEFT JOIN chosen c ON s.product = c.product
            right outer | chosen c RIGHT JOIN sales s ON s.product = c.product
            full outer | sales s FULL JOIN chosen c ON s.product = c.product
            anti | sales s LEFT ANTI JOIN chosen c ON s.product = c.product
            null-aware anti | sales s WHERE product NOT IN (SELECT product FROM chosen)
            existence | sales s WHERE id < 9 OR product IN (SELECT /*+ BROADCAST(chosen) */ product FROM chosen)
            floats | sales s JOIN chosen c ON s.ratio = c.ratio
            a key that can raise | sales s JOIN chosen c ON s.wide * 2 = c.wide
            limit | (SELECT * FROM sales ORDER BY id LIMIT 300) s JOIN chosen c ON s.wide = c.wide
            sample | sales TABLESAMPLE (50 PERCENT) REPEATABLE (1) s JOIN chosen c ON s.wide = c.wide
            round robin | (SELECT /*+ REPARTITION(3) */ * FROM sales) s JOIN chosen c ON s.wide = c.wide
            window | (SELECT wide, rank() OVER (PARTITION BY id % 3 ORDER BY id) AS id FROM sales) s \
                JOIN chosen c ON s.wide = c.wide
            row numbers | (SELECT wide, monotonically_increasing_id() AS id FROM sales) s JOIN chosen c ON s.wide = c.wide
            a measure | (SELECT max(wide) AS wide, low AS id FROM sales GROUP BY low) s JOIN chosen c ON s.wide = c.wide
            groups that can raise | (SELECT wide, 1 / (count(*) - 1) AS id FROM sales GROUP BY wide) s \
                JOIN chosen c ON s.wide = c.wide
            a shared shuffle | (WITH g AS (SELECT wide, count(*) AS id FROM sales GROUP BY wide HAVING wide >= 0) \
                SELECT /*+ BROADCAST(c) */ id, wide FROM g JOIN chosen c USING (wide) UNION ALL SELECT id, wide FROM g) s
            """)
    void attachesNoFilter(String name, String from) {
        Run run = compare("SELECT /*+ BROADCAST(c) */ s.id FROM " + from);

        assertThat(run.result().rows()).isNotEmpty();
        assertThat(filtered(run)).as("%s", run.plan()).isEmpty();
    }

    @Test
    void attachesNoFilterToTextWithACollation() {
        if (!session.spark().version().startsWith("3.")) {
            Run run = compare("""
                    SELECT /*+ BROADCAST(c) */ id FROM sales s JOIN chosen c ON s.label COLLATE UTF8_LCASE = upper(c.label)""");

            assertThat(run.result().rows()).hasSize(CHOSEN_SALES);
            assertThat(filtered(run)).isEmpty();
        }
    }

    @Test
    void rejectsAllRowsIfTheBuildSideIsEmpty() {
        Run run =
                compare("SELECT /*+ BROADCAST(c) */ id FROM sales s JOIN chosen c ON s.wide = c.wide WHERE c.low = 1");

        assertThat(run.metric("rowsRejected")).isEqualTo(SALES);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void reusesAShuffleOnlyUnderTheSameFilter(boolean adaptive) {
        session.spark().conf().set(ADAPTIVE, adaptive);
        String half = """
                SELECT /*+ BROADCAST(p) */ n, wide FROM (SELECT wide, count(*) AS n FROM sales GROUP BY wide) s
                JOIN (SELECT wide FROM products WHERE maker = %d) p USING (wide)""";

        Run same = compare(half.formatted(1) + " UNION ALL " + half.formatted(1));
        Run different = compare(half.formatted(1) + " UNION ALL " + half.formatted(2));

        assertThat(filtered(same)).hasSize(1);
        assertThat(filtered(different)).as("one shuffle serves both").isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void pushesSparksOwnBloomFilter(boolean adaptive) {
        session.spark().conf().set(ADAPTIVE, adaptive);
        session.spark().conf().set("spark.sql.optimizer.runtime.bloomFilter.applicationSideScanSizeThreshold", 0);

        for (String key : List.of("product", "label")) {
            Run run = compare("SELECT id FROM sales JOIN chosen USING (%s)".formatted(key));

            assertThat(filtered(run.assertServed())).singleElement().satisfies(scan -> {
                assertThat(scan.verboseStringWithOperatorId()).contains("IN Spark's bloom filter");
                assertThat(rows(scan)).isBetween((long) CHOSEN_SALES, 2L * CHOSEN_SALES);
            });
        }
    }

    @Test
    void pushesTheValueOfAScalarSubqueryBesideAJoinFilter() {
        Run run = compare("""
                SELECT /*+ BROADCAST(c) */ id FROM sales s JOIN chosen c ON s.wide = c.wide
                WHERE id < (SELECT count(*) * 10 FROM products)""");

        assertThat(filtered(run))
                .singleElement()
                .satisfies(scan -> assertThat(rows(scan)).isEqualTo(100));
    }

    @Test
    void discardsGroupsThatOnlyHandedBackUnitsContributeTo() {
        // The first file is handed back, because its text is not ASCII, and so is not filtered.
        new ScratchTable(session, "parquet")
                .write("id * 1000003 AS wide", "'é' AS word")
                .write("id * 1000003 AS wide", "'e' AS word")
                .readAs("wide bigint, word string");

        Run run = compare("""
                SELECT /*+ BROADCAST(c) */ wide, n FROM chosen c
                JOIN (SELECT wide, count(*) AS n FROM stored WHERE upper(word) > 'A' GROUP BY wide) s USING (wide)""");

        assertThat(run.result().rows())
                .hasSize(5)
                .allSatisfy(row -> assertThat(row).endsWith("2"));
        assertThat(run.metric("unitsHandedBack")).isEqualTo(1);
        assertThat(run.metric("rowsRejected")).isEqualTo(95);
    }

    @Test
    void pushesAScanForItsJoinFilterAloneUnlessTheBuildSideIsAWholeTable() {
        session.spark().conf().set("spark.sluice.mode", "auto");
        String query = "SELECT /*+ BROADCAST(c) */ id FROM sales s JOIN %s c ON s.wide = c.wide";

        assertThat(session.explain(query.formatted("chosen"), "formatted"))
                .containsPattern("PushedJoinFilters: \\[wide#\\d+L IN \\(wide#\\d+L\\)]");
        assertThat(session.explain(query.formatted("products")))
                .contains("NotPushed(nothing_to_discard)")
                .doesNotContain("SluiceScan", "SluiceJoinKeys");
    }

    @Test
    void narrowsOneKeyOfABroadcastByAJoinOnAnother() {
        Run run = compare("""
                SELECT /*+ BROADCAST(p, m) */ id FROM sales s JOIN products p ON s.wide = p.wide AND s.id % 20 = p.maker
                JOIN makers m ON p.maker = m.maker WHERE land = 3""");

        assertThat(filtered(run)).singleElement().satisfies(scan -> {
            assertThat(scan.verboseStringWithOperatorId()).containsPattern("IN \\(wide#\\d+L WHERE maker");
            assertThat(rows(scan)).isEqualTo(2 * CHOSEN_SALES);
        });
    }

    @Test
    void scansWithoutAFilterThatCannotBeBuilt() {
        // The driver divides for every product. Spark does so only for those that were sold, none of them by maker 0.
        session.spark().conf().set("spark.sql.ansi.enabled", true);
        Run run = compare("""
                SELECT /*+ BROADCAST(p, m) */ id FROM sales s JOIN products p ON s.wide = p.wide
                JOIN makers m ON 19 % p.maker = m.maker WHERE land = 1 AND s.id % 20 <> 0""");

        assertThat(run.assertServed().result().rows()).isNotEmpty();
        assertThat(filtered(run)).hasSize(1);
        assertThat(run.metric("rowsRejected")).isZero();
    }

    @Test
    void plansManyJoinsOnTheSameKeysAndDeeplyNestedBroadcasts() {
        String wide = "SELECT id FROM (SELECT id, wide, product FROM sales)";
        String nested = "SELECT wide FROM chosen";
        for (int level = 0; level < 24; level++) {
            wide += " JOIN (SELECT /*+ BROADCAST(chosen) */ wide, product FROM chosen) USING (wide, product)";
            nested = "SELECT /*+ BROADCAST(n) */ wide FROM products SEMI JOIN (%s) n USING (wide)".formatted(nested);
        }
        for (String query : List.of(wide, nested)) {
            assertThat(session.explain(query)).contains("PushedJoinFilters").hasSizeLessThan(2_000_000);
        }
    }

    @Test
    void takesTheKeysOfACachedTableFromTheJoinsOwnBroadcast() {
        session.spark().sql("CACHE TABLE some AS SELECT wide FROM products WHERE maker = 1");
        try {
            Run run = compare("SELECT /*+ BROADCAST(c) */ id FROM sales JOIN some c USING (wide)");
            assertThat(run.metric("rowsRejected")).isPositive();
        } finally {
            session.spark().sql("UNCACHE TABLE some");
        }
    }

    @Test
    void crossesNoShuffleThatMustBeRepeatable() {
        assumeTrue(SQLConf$.MODULE$.containsConfigKey(Testbed.REPEATABLE_SHUFFLES));
        String query = """
        SELECT /*+ BROADCAST(c) */ wide, n FROM chosen c
        JOIN (SELECT wide, count(*) AS n FROM sales GROUP BY wide) s USING (wide)""";
        assertThat(filtered(compare(query))).hasSize(1);
        session.spark().conf().set(Testbed.REPEATABLE_SHUFFLES, true);
        assertThat(filtered(compare(query))).isEmpty();
    }

    @Test
    void attachesNoFilterIfItWouldNeedABroadcastOfItsOwn() {
        session.spark().conf().set("spark.sql.exchange.reuse", false);

        assertThat(filtered(compare("SELECT /*+ BROADCAST(c) */ id FROM sales JOIN chosen c USING (wide)")))
                .isEmpty();
    }

    /** Checks that the answer is stock Spark's, and that no more exchanges ran. */
    private Run compare(String query) {
        Run stock = session.runStock(query);
        Run run = session.run(query).assertSameAs(stock, false);
        for (Class<? extends SparkPlan> exchange : List.of(BroadcastExchangeExec.class, ShuffleExchangeExec.class)) {
            assertThat(run.nodes(exchange)).as("%s", run.plan()).hasSameSizeAs(stock.nodes(exchange));
        }
        return run;
    }

    /** The scans with a join filter. */
    private static List<SluiceScanExec> filtered(Run run) {
        return run.nodes(SluiceScanExec.class).stream()
                .filter(scan -> scan.verboseStringWithOperatorId().contains("PushedJoinFilters"))
                .toList();
    }

    private static long rows(SparkPlan scan) {
        return metric(scan, "numOutputRows");
    }

    private static long metric(SparkPlan scan, String key) {
        return scan.metrics().apply(key).value();
    }

    private static Session newSession() {
        Session session = testbed.session("spark.sql.autoBroadcastJoinThreshold", "-1");
        session.spark().catalog().setCurrentDatabase("joins");
        return session;
    }
}
