package dev.sluice.hive;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables that Hive itself has written, altered and analysed. */
@Tag("full")
@ExtendWith(Testbed.Resolver.class)
final class TableShapesIT {
    private final EmbeddedHive hive;

    TableShapesIT(Testbed testbed) {
        hive = testbed.use("parquet", "items");
    }

    @ParameterizedTest
    @ValueSource(strings = {"orc", "parquet"})
    void followsAddedRenamedAndWidenedColumns(String format) {
        String table = "altered_" + format;
        hive.run("CREATE EXTERNAL TABLE %s (id int, old string, code char(5)) STORED AS %s".formatted(table, format));
        hive.runStock("INSERT INTO %s SELECT quantity, note, category FROM items WHERE id < 500".formatted(table));
        hive.run("ALTER TABLE %s CHANGE id id bigint".formatted(table));
        hive.run("ALTER TABLE %s CHANGE old renamed string".formatted(table));
        hive.run("ALTER TABLE %s ADD COLUMNS (added int)".formatted(table));
        hive.compare("SELECT id, renamed, code, length(code), added FROM %s WHERE id > 20 AND code <> 'air'"
                        .formatted(table))
                .assertServed();
    }

    @Test
    void servesBothSidesOfABucketMapJoin() {
        hive.run(
                "CREATE EXTERNAL TABLE buckets (id bigint, quantity int) CLUSTERED BY (id) INTO 2 BUCKETS STORED AS ORC");
        hive.runStock("INSERT INTO buckets SELECT id, quantity FROM items");
        String sql =
                "SELECT a.id, b.quantity FROM buckets a JOIN buckets b ON a.id = b.id WHERE a.quantity < 9 AND b.quantity > 5";
        String[] settings = {"hive.disable.unsafe.external.table.operations=false", "hive.optimize.shared.work=false"};
        assertThat(hive.explain(sql, settings)).contains("CUSTOM_EDGE");
        hive.compare(sql, settings).assertServed();
    }

    @Test
    void estimatesFromHivesStatistics() {
        hive.run(
                "CREATE EXTERNAL TABLE analysed STORED AS ORC AS SELECT id, big, note, ratio FROM items",
                "sluice.mode=off");
        hive.runStock("ANALYZE TABLE analysed COMPUTE STATISTICS FOR COLUMNS");
        String sql = "SELECT * FROM analysed WHERE big > 0";
        assertThat(hive.explain(sql, "sluice.mode=auto", "sluice.min-file-size=0", "sluice.max-selectivity=0.001"))
                .contains("statistics", "(not_selective)");
        assertThat(hive.explain(
                        "SELECT * FROM analysed WHERE ratio = 1.5", "sluice.mode=auto", "sluice.min-file-size=0"))
                .contains("statistics", "PushedFilters");
    }

    @Test
    void theResultsCacheAnswersARepeatedQuery() {
        hive.run("CREATE TABLE cached STORED AS ORC AS SELECT id, flag FROM items", "sluice.mode=off");
        String sql = "SELECT flag, sum(id) FROM cached GROUP BY flag";
        Run stock = hive.runStock(sql);
        String[] settings = {
            "hive.query.results.cache.enabled=true", "hive.query.results.cache.nontransactional.tables.enabled=true"
        };
        hive.run(sql, settings).assertSameAs(stock, false).assertServed();
        assertThat(hive.run(sql, settings).assertSameAs(stock, false).counters())
                .isEmpty();
    }
}
