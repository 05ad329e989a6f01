package dev.sluice.presto;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.cases.QueryResult;
import dev.sluice.testing.presto.FileMetastore.Format;
import dev.sluice.testing.presto.Statement;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Each statement runs on two equal tables, one through each catalog, and must end the same way and leave the same rows. */
@ExtendWith(Testbed.Resolver.class)
final class WritesIT {
    private static final AtomicInteger TABLES = new AtomicInteger();

    private final Testbed testbed;
    private final Catalogs catalogs;
    private final String ofStock = "stock_" + TABLES.incrementAndGet();
    private final String ofSluice = "sluice_" + TABLES.get();

    WritesIT(Testbed testbed) {
        this.testbed = testbed;
        catalogs = testbed.use(Format.PARQUET, "");
    }

    @Test
    void deleteByAFilterThatAgentsCouldTakeRemovesNoOtherRow() {
        createTables(true);

        assertThat(onBoth("DELETE FROM %s WHERE x %% 2 = 0").error())
                .contains("only supports delete where one or more partitions");
        assertThat(onBoth("DELETE FROM %s WHERE p = 1 AND x = 3").error()).isNotNull();
        assertThat(onBoth("DELETE FROM %s WHERE x IN (SELECT id FROM extremes)").error())
                .isNotNull();
        assertRows(12);
        assertThat(onBoth("DELETE FROM %s WHERE p = 1").error()).isNull();
        assertRows(6);
    }

    @Test
    void deleteOnAnUnpartitionedTableIsRefusedAsEver() {
        createTables(false);

        assertThat(onBoth("DELETE FROM %s WHERE x %% 2 = 0").error()).isNotNull();
        assertThat(onBoth("UPDATE %s SET x = 1 WHERE x %% 2 = 0").error()).isNotNull();
        assertRows(12);
    }

    @Test
    void insertAnalyzeAndProcedures() {
        createTables(true);

        Statement insert = onBoth("INSERT INTO %s SELECT id, 7 FROM items WHERE id BETWEEN 990 AND 1009")
                .requireSuccess();
        new Run(catalogs.sluice(), "SELECT 1", insert).assertServed();
        onBoth("ANALYZE %s").requireSuccess();
        onBoth("CALL system.create_empty_partition('parquet', '%s', ARRAY['p'], ARRAY['9'])");
        onBoth("CALL system.sync_partition_metadata('parquet', '%s', 'FULL')").requireSuccess();

        assertThat(onBoth("SHOW STATS FOR %s").requireSuccess().result().rows()).isNotEmpty();
        assertThat(onBoth("SELECT * FROM \"%s$partitions\"")
                        .requireSuccess()
                        .result()
                        .rows())
                .hasSizeGreaterThan(2);
        assertRows(32);
    }

    @Test
    void createTableAsSelectReadsThroughAgents() {
        Statement create = onBoth(
                        "CREATE TABLE %s AS SELECT quantity AS x, avg(amount) AS mean FROM items WHERE quantity <= 5 GROUP BY 1")
                .requireSuccess();

        new Run(catalogs.sluice(), "SELECT 1", create).assertServed();
        assertRows(5);
        // The file metastore keeps a managed table on the local disk.
        catalogs.compare("SELECT x FROM " + ofSluice + " WHERE x > 2").assertPlanHas("NotPushed(not_hdfs)");
        onBoth("DROP TABLE %s").requireSuccess();
    }

    private void createTables(boolean partitioned) {
        for (String table : List.of(ofStock, ofSluice)) {
            testbed.create(
                    Format.PARQUET,
                    table,
                    partitioned ? List.of("x bigint") : List.of("x bigint", "p int"),
                    partitioned ? List.of("p int") : List.of());
        }
        onBoth("INSERT INTO %s SELECT id, CAST(id / 6 AS int) FROM items WHERE id < 12")
                .requireSuccess();
    }

    private Statement onBoth(String template) {
        Statement stock = catalogs.stock().run(template.formatted(ofStock));
        Statement sluice = catalogs.sluice().run(template.formatted(ofSluice));
        assertThat(String.valueOf(sluice.error()).replace(ofSluice, ofStock)).isEqualTo(String.valueOf(stock.error()));
        if (stock.error() == null) {
            assertThat(sluice.result().differenceFrom(stock.result(), false)).isEmpty();
        }
        return sluice;
    }

    /** Reads both tables with the stock connector. */
    private void assertRows(int count) {
        QueryResult rows = catalogs.stock()
                .run("SELECT * FROM " + ofSluice)
                .requireSuccess()
                .result();
        assertThat(rows.rows()).hasSize(count);
        assertThat(rows.differenceFrom(
                        catalogs.stock().run("SELECT * FROM " + ofStock).result(), false))
                .isEmpty();
    }
}
