package dev.sluice.hive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.util.List;
import java.util.TimeZone;
import org.apache.hadoop.hive.ql.cache.results.QueryResultsCache;
import org.apache.hadoop.hive.ql.metadata.DefaultStorageHandler;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables that Hive itself has written, altered and analysed. */
@ExtendWith(Testbed.Resolver.class)
final class TableShapesIT {
    private final SqlClient hive;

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
    void rowFiltersAndMasksStillApply() {
        HiveUnderTest.assumeInThisJvm();
        hive.runStock("CREATE TABLE guarded STORED AS ORC AS SELECT quantity, note FROM items");
        Run run = hive.compare("SELECT max(quantity), max(length(note)) FROM guarded")
                .assertServed()
                .assertPushed("PushedAggregates");
        assertThat(run.result().rows()).containsExactly(List.of("9", "2"));
    }

    @ParameterizedTest
    @CsvSource({"parquet, America/Los_Angeles, Asia/Kolkata", "parquet, UTC, Europe/Berlin", "orc, UTC, Europe/Berlin"})
    void readsTimestampsThatWereWrittenInAnotherZone(String format, String writer, String reader) {
        HiveUnderTest.assumeInThisJvm();
        String table = "clock_" + format + writer.length();
        TimeZone original = TimeZone.getDefault();
        try {
            TimeZone.setDefault(TimeZone.getTimeZone(writer));
            hive.runStock(
                    "CREATE TABLE %s STORED AS %s AS SELECT id, CAST(date_add(DATE '2019-01-01', CAST(id %% 700 AS int)) AS timestamp) + INTERVAL '150' MINUTE AS seen FROM items"
                            .formatted(table, format));
            TimeZone.setDefault(TimeZone.getTimeZone(reader));
            hive.compare("SELECT id, seen FROM %s WHERE seen > TIMESTAMP '2019-03-10 02:45:00'".formatted(table))
                    .assertServed();
            hive.compare("SELECT id, created FROM items WHERE quantity = 3").assertServed();
        } finally {
            TimeZone.setDefault(original);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"orc", "parquet"})
    void leavesNanosecondsToHive(String format) {
        hive.runStock(
                "CREATE TABLE nanos_%s STORED AS %s AS SELECT id, if(id = 7, TIMESTAMP '2020-01-01 00:00:00.000000001', created) AS seen FROM items"
                        .formatted(format, format));
        assertThat(hive.compare("SELECT id, seen FROM nanos_%s WHERE id < 9".formatted(format))
                        .handedBack())
                .isNotEmpty();
    }

    @Test
    void estimatesFromHivesStatistics() {
        hive.run("CREATE TABLE analysed STORED AS ORC AS SELECT id, big, note, ratio FROM items", "sluice.mode=off");
        hive.runStock("ANALYZE TABLE analysed COMPUTE STATISTICS FOR COLUMNS");

        assertThat(hive.explain(
                        "SELECT * FROM analysed WHERE ratio = 1.5", "sluice.mode=auto", "sluice.min-file-size=0"))
                .contains("(statistics), push", "PushedFilters");
    }

    @Test
    void theResultsCacheAnswersARepeatedQuery() throws IOException {
        HiveUnderTest.assumeInThisJvm();
        // As HiveServer2 does when it starts.
        QueryResultsCache.initialize(SessionState.getSessionConf());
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

    /** The other versions ship no schema for transactions. {@link PlanningIT} marks a plan for them. */
    @ParameterizedTest
    @ValueSource(strings = {"default", "insert_only"})
    void leavesTransactionalTablesAlone(String kind) {
        assumeTrue(HiveUnderTest.IS_HIVE_3);
        String[] settings = {
            "hive.support.concurrency=true", "hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager"
        };
        String table = "acid_" + kind;
        hive.run(
                "CREATE TABLE %s (id bigint) STORED AS ORC TBLPROPERTIES ('transactional' = 'true', 'transactional_properties' = '%s')"
                        .formatted(table, kind),
                settings);
        hive.runStock("INSERT INTO %s SELECT id FROM items WHERE id < 10".formatted(table), settings);
        hive.runStock(
                (kind.equals("default")
                                ? "DELETE FROM %s WHERE id > 4"
                                : "INSERT OVERWRITE TABLE %s SELECT id FROM items WHERE id < 5")
                        .formatted(table),
                settings);

        String sql = "SELECT max(id) FROM %s WHERE id > 1".formatted(table);
        assertThat(hive.explain(sql, settings)).contains("(unsupported_scan): the scan: a transactional table");
        Run run = hive.run(sql, settings);
        assertThat(run.text()).isEqualTo("4");
        assertThat(run.routes()).isEmpty();
    }

    @Test
    void leavesATableWithHeaderLinesAlone() {
        hive.run("CREATE TABLE headed (id int) STORED AS ORC TBLPROPERTIES ('skip.header.line.count' = '1')");

        assertThat(hive.explain("SELECT id FROM headed WHERE id = 1")).contains("the scan: skip.header.line.count");
    }

    @ParameterizedTest
    @ValueSource(strings = {"orc", "parquet"})
    void readsTheFieldsOfAStruct(String format) {
        hive.runStock(
                "CREATE TABLE boxed_%s STORED AS %s AS SELECT id, named_struct('size', quantity, 'label', category) AS box FROM items"
                        .formatted(format, format));

        hive.compare("SELECT id, box.label FROM boxed_%s WHERE box.size < 5".formatted(format))
                .assertServed();
    }

    @Test
    void leavesAStorageHandlerAlone() {
        hive.run("CREATE EXTERNAL TABLE handled (id int) STORED BY '%s'"
                .formatted(DefaultStorageHandler.class.getName()));

        assertThat(hive.explain("SELECT id FROM handled WHERE id = 1"))
                .contains("(unsupported_scan): the scan: a storage handler");
    }
}
