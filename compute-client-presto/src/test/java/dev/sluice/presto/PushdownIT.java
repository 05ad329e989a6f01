package dev.sluice.presto;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.presto.FileMetastore.Format;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@ExtendWith(Testbed.Resolver.class)
final class PushdownIT {
    private static final String ROWS =
            "SELECT id, flag, tiny, small, amount, wide, ratio, single, shipped, created, note, payload FROM items WHERE quantity < 4 AND category <> 'air'";
    private static final String GROUPS = """
            SELECT flag, substr(category, 1, 1), count(*), count(tiny), count(tiny + small), sum(big), sum(amount * (1 - discount)), sum(single),
              avg(amount), avg(wide), avg(big), avg(ratio), min(note), max(created), max(ratio), sum(amount) FILTER (WHERE tiny > 3)
            FROM items WHERE quantity < 40 AND big <> 0 GROUP BY 1, 2""";

    private final Testbed testbed;

    PushdownIT(Testbed testbed) {
        this.testbed = testbed;
    }

    @ParameterizedTest
    @EnumSource
    void rowsGroupsAndFirstRows(Format format) {
        Catalogs catalogs = testbed.use(format, "items");

        catalogs.compare(ROWS).assertServed().assertPlanHas("PushedFilters");
        catalogs.compare(GROUPS).assertServed().assertPlanHas("PushedAggregates");
        catalogs.compare("SELECT count(*), avg(amount), avg(big), min(id) FROM items WHERE quantity + tiny > 999")
                .assertServed();
        assertThat(catalogs.compare("SELECT id, note FROM items WHERE tiny > 0 ORDER BY big DESC, id LIMIT 3")
                        .assertServed()
                        .assertPlanHas("PushedTopN: 3")
                        .counter("rows_received"))
                .isLessThan(500);
        assertThat(catalogs.compare("SELECT tiny FROM items WHERE tiny = 1 AND flag LIMIT 3")
                        .assertPlanHas("PushedLimit: 3")
                        .statement()
                        .result()
                        .rows())
                .hasSize(3);
    }

    @ParameterizedTest
    @EnumSource
    void withoutAgentsPrestoRunsTheSamePlanItself(Format format) {
        Catalogs catalogs = testbed.use(Testbed.NO_AGENT, format, "items");

        catalogs.compare(ROWS).assertHandedBack("agent_unavailable");
        catalogs.compare(GROUPS).assertHandedBack("agent_unavailable").assertPlanHas("PushedAggregates");
        catalogs.compare("SELECT count(*), avg(amount) FROM items WHERE category = 'ship'")
                .assertHandedBack("agent_unavailable");
    }

    /** Only the units with {@code id} from 3000 to 4999 have a zero divisor, which for a double is no error to Presto. */
    @ParameterizedTest
    @EnumSource
    void servedAndRawUnitsMeetInOneAggregateWhereverSplitsAreCut(Format format) {
        String sql = "SELECT flag, count(*), count(amount), avg(amount), sum(big), max(note) FROM items"
                + " WHERE 1e0 / IF(id BETWEEN 3000 AND 4999, 0e0, 1e0) > 0 GROUP BY flag";
        // The smallest cuts fall inside dictionary pages.
        for (String size : List.of("64MB", "7001B")) {
            Run run = testbed.use(format, sql)
                    .with(".max_split_size", size)
                    .with(".max_initial_split_size", size)
                    .compare(sql);

            assertThat(run.counters()).containsKeys("units_served", "handed_back_division_by_zero");
        }
    }

    @Test
    void errorsAreThoseOfPresto() {
        Catalogs catalogs = testbed.use(Format.PARQUET, "");

        assertThat(catalogs.compare("SELECT id FROM items WHERE quantity % tiny = 1", false)
                        .statement()
                        .error())
                .startsWith("DIVISION_BY_ZERO");
        assertThat(catalogs.compare("SELECT sum(big) FROM extremes WHERE big > 0", false)
                        .statement()
                        .error())
                .startsWith("NUMERIC_VALUE_OUT_OF_RANGE");
    }

    @Test
    void aSumBeyondAShortDecimalIsStillExact() {
        testbed.use(Format.PARQUET, "")
                .compare("SELECT sum(money), avg(money) FROM extremes WHERE money > 0")
                .assertHandedBack("arithmetic_overflow");
    }

    @Test
    void aFilterOnOneColumnOfTextStaysAsPrestoWroteIt() {
        Catalogs catalogs = testbed.use(Format.ORC, "items");

        for (String filter : List.of("category = 'ship'", "category LIKE '%a%l%'", "category NOT LIKE '%a%l%'")) {
            assertThat(catalogs.compare("SELECT sum(id) FROM items WHERE " + filter)
                            .assertServed()
                            .plan())
                    .doesNotContainPattern("filterPredicate = [^\\n]*served[^\\n]*projectLocality");
        }
        catalogs.compare("SELECT sum(id) FROM items WHERE length(category) = 2 + 2")
                .assertServed();
    }

    @Test
    void partitionsHiddenColumnsAndFields() {
        Catalogs catalogs = testbed.use(Format.PARQUET, "");

        catalogs.compare(
                        "SELECT pt_d, region, \"$path\", count(*), max(region) FROM events WHERE bytes > region * 9000 GROUP BY 1, 2, 3")
                .assertServed();
        catalogs.compare("SELECT id, home.city FROM people WHERE home.flat.rent > 99 AND reverse(home.city) = '1-ytic'")
                .assertServed();
    }

    @ParameterizedTest
    @EnumSource
    void dynamicFiltersBecomeJoinFilters(Format format) {
        Catalogs catalogs = testbed.use(format, "items extremes items_gzip")
                .with("enable_dynamic_filtering", "true")
                .with("join_distribution_type", "BROADCAST")
                .with("join_reordering_strategy", "NONE");
        Catalogs ranges = catalogs.with("dynamic_filtering_max_per_driver_row_count", "1")
                .with("dynamic_filtering_range_row_limit_per_driver", "1000");
        String byNumber = "SELECT i.id, e.word FROM items i JOIN extremes e ON i.quantity = e.id WHERE e.id < 9";

        for (Run run : List.of(
                catalogs.compare(byNumber),
                ranges.compare(byNumber),
                catalogs.compare("SELECT i.id, g.id FROM items i JOIN items_gzip g ON i.note = g.note WHERE g.id < 9"),
                catalogs.compare(
                        "SELECT count(*) FROM items i JOIN extremes e ON i.quantity <= e.id WHERE e.id < 4"))) {
            assertThat(run.assertServed().assertPlanHas("PushedJoinFilters").counter("rows_rejected"))
                    .as(run.sql())
                    .isGreaterThan(5_000);
        }
    }

    @Test
    void prestosTooStrictBoundDropsNoRow() {
        testbed.use(Format.PARQUET, "")
                .with("enable_dynamic_filtering", "true")
                .with("join_distribution_type", "BROADCAST")
                .with("join_reordering_strategy", "NONE")
                .compare(
                        "SELECT i.quantity, count(*) FROM items i JOIN extremes e ON i.quantity = e.id AND e.whole <= i.quantity WHERE e.whole IN (5, 7) OR e.id = 5 GROUP BY 1")
                .assertServed();
    }

    @Test
    void nanAgainstNullIsNull() {
        testbed.use(Format.PARQUET, "")
                .compare(
                        "SELECT id, ratio = nan(), ratio < nan(), ratio <> nan(), ratio > ratio * tiny, ratio <> ratio, count(*) FROM extremes GROUP BY 1, 2, 3, 4, 5, 6")
                .assertServed()
                .assertPlanHas("PushedAggregates");
    }

    @Test
    void aDynamicFilterStillSkipsPartitions() {
        Run run = testbed.use(Format.PARQUET, "")
                .with("enable_dynamic_filtering", "true")
                .with("join_distribution_type", "BROADCAST")
                .with("join_reordering_strategy", "NONE")
                .compare(
                        "SELECT sum(bytes) FROM events e JOIN calendar c ON e.pt_d = c.pt_d WHERE c.weekday = 'Thursday'");

        assertThat(run.assertServed().counter("rows_received")).isEqualTo(2 * 1_500 + 1);
    }
}
