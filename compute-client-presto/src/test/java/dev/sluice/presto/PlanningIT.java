package dev.sluice.presto;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.presto.FileMetastore.Format;
import dev.sluice.testing.tables.SharedTable;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Testbed.Resolver.class)
final class PlanningIT {
    private static final String JOIN =
            "SELECT i.category, count(*) FROM items i JOIN extremes e ON i.quantity = e.id JOIN items_gzip g ON g.id = i.id"
                    + " WHERE i.tiny > 3 AND g.flag GROUP BY 1";

    private final Testbed testbed;
    private final Catalogs catalogs;

    PlanningIT(Testbed testbed) {
        this.testbed = testbed;
        catalogs = testbed.use(Format.PARQUET, "");
    }

    @Test
    void offGivesTheStockPlanAndNoModeChangesTheOrderOfJoins() {
        String stock = Run.explain(catalogs.stock(), JOIN);

        assertThat(Run.explain(catalogs.inMode("off").sluice(), JOIN)).isEqualTo(stock.replace("plain_stock", "plain"));
        assertThat(joins(catalogs.compare(JOIN).assertServed().plan()))
                .isEqualTo(joins(stock))
                .hasSize(2);
    }

    @Test
    void explainSaysWhatIsPushedAndWhyTheRestIsNot() {
        catalogs.compare("SELECT count(*) FROM items WHERE quantity = 3 AND reverse(note) > 'a'")
                .assertServed()
                .assertPlanHas(
                        "PushedFilters: [(quantity) = (INTEGER'3')]",
                        "NotPushed(unsupported_expression): (reverse(note)) > (VARCHAR'a') (no such function on agents)",
                        "NotPushed(unsupported_aggregate): aggregate (part of the filter stays in Presto)");
        assertThat(Run.explain(catalogs.sluice(), "SELECT id FROM items WHERE quantity = 3 AND rand() < ratio"))
                .contains("NotPushed(nondeterministic)");
        for (String kind : List.of("ANALYZE", "ANALYZE VERBOSE", "(TYPE IO, FORMAT JSON)", "(FORMAT JSON)")) {
            assertThat(catalogs.sluice().run("EXPLAIN " + kind + " " + JOIN).error())
                    .as(kind)
                    .isNull();
        }
    }

    @Test
    void autoGoesByASampleOrByStatistics() throws IOException {
        Catalogs auto = catalogs.inMode("auto");
        String selective = "SELECT id, note FROM items WHERE quantity = 3";
        SharedTable items = SharedTable.ITEMS;
        testbed.metastore(Format.PARQUET)
                .addTable(
                        "analysed",
                        items.columns().subList(0, 5),
                        List.of(),
                        Format.PARQUET,
                        testbed.cluster.uri() + items.path());
        catalogs.stock().run("ANALYZE analysed").requireSuccess();

        assertThat(Run.explain(auto.sluice(), selective)).containsPattern("estimate=0\\.\\d+ \\(sample\\), push");
        assertThat(Run.explain(auto.sluice(), "SELECT id FROM analysed WHERE quantity = 3"))
                .contains("(statistics), push");
        assertThat(Run.explain(auto.sluice().with(".sluice_max_selectivity", "0.001"), selective))
                .contains("NotPushed(not_selective)");
        assertThat(auto.compare("SELECT id FROM extremes WHERE id = 3").counters())
                .containsOnlyKeys("not_pushed_small_file");
        assertThat(auto.compare("SELECT id FROM items").counters()).containsOnlyKeys("not_pushed_nothing_to_discard");
    }

    @Test
    void aMalformedSessionPropertyIsRefusedWhenItIsSet() {
        assertThat(catalogs.sluice()
                        .run("SET SESSION plain.sluice_mode = 'sometimes'")
                        .error())
                .contains("expected auto, always or off");
        assertThat(catalogs.sluice()
                        .run("SET SESSION plain.sluice_max_selectivity = 2e0")
                        .error())
                .contains("at most 1");
    }

    @Test
    void hivesOwnPushdownLosesNoFilter() {
        Catalogs orc = testbed.use(Format.ORC, "items");
        String sql = "SELECT count(*), max(id) FROM items WHERE quantity = 3 AND id % 2 = 0";

        orc.with(".pushdown_filter_enabled", "true")
                .compare(sql)
                .assertPlanHas("NotPushed(unsupported_scan): the scan (pushdown_filter_enabled)");
        orc.with(".partial_aggregation_pushdown_enabled", "true")
                .compare("SELECT count(*), max(id) FROM items")
                .assertPlanHas("NotPushed(unsupported_scan)");
    }

    @Test
    void otherShapesOfAggregate() {
        catalogs.with("enable_intermediate_aggregations", "true")
                .compare("SELECT count(*), avg(amount) FROM items")
                .assertServed();
        catalogs.compare(
                        "SELECT flag, tiny, count(*), avg(amount) FROM items WHERE id < 900 GROUP BY ROLLUP (flag, tiny)")
                .assertServed();
        catalogs.compare(
                        "SELECT count(*), avg(big) FROM (SELECT big FROM items WHERE flag UNION ALL SELECT big FROM items_gzip)")
                .assertServed();
        catalogs.compare("SELECT count(DISTINCT tiny), count(*), bool_or(flag) FROM items WHERE id < 900")
                .assertServed();
        catalogs.with("optimize_hash_generation", "false")
                .with("adaptive_partial_aggregation", "true")
                .compare("SELECT id, count(*), avg(ratio) FROM items GROUP BY id")
                .assertServed();
    }

    @Test
    void whatPrestoKnowsToBeConstantStaysSo() {
        for (String filter : List.of(
                "small = SMALLINT '700' AND flag", "small IS NULL AND flag", "small = 700 AND reverse(note) > 'a'")) {
            catalogs.compare("SELECT small, array_agg(id ORDER BY id) FROM items WHERE " + filter + " GROUP BY small")
                    .assertServed();
        }
        catalogs.compare(
                        "SELECT c, array_agg(n ORDER BY n) FROM (SELECT SMALLINT '1' AS c, tiny, count(*) AS n FROM items GROUP BY 1, 2) GROUP BY c")
                .assertServed();
    }

    @Test
    void lambdasAndTrySeeTheirColumns() {
        catalogs.compare(
                        "SELECT id, try(100 / tiny), transform(ARRAY[1, 2], x -> x + small) FROM items WHERE quantity = 3 AND any_match(ARRAY[1, 2], x -> x < big)")
                .assertServed();
    }

    private static List<String> joins(String plan) {
        return plan.lines()
                .filter(line -> line.contains("Join["))
                .map(line -> line.replaceAll(".*(\\(\"\\w+\" = \"\\w+\"\\)).*", "$1"))
                .toList();
    }
}
