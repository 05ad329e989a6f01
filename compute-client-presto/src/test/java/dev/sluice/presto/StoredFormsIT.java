package dev.sluice.presto;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.presto.FileMetastore;
import dev.sluice.testing.presto.FileMetastore.Format;
import dev.sluice.testing.tables.SharedTable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Tables whose files Presto reads in a way of its own. */
@ExtendWith(Testbed.Resolver.class)
final class StoredFormsIT {
    private final Testbed testbed;

    StoredFormsIT(Testbed testbed) {
        this.testbed = testbed;
    }

    @ParameterizedTest
    @EnumSource
    void columnsMatchByPositionOrNameAsTheCatalogSays(Format format) throws IOException {
        String location = filled(format, "pairs", List.of("a int", "b int"), List.of(), "VALUES (1, 20), (2, 10)");
        testbed.metastore(format).addTable("swapped", List.of("b int", "a int", "c int"), List.of(), format, location);
        String sql = "SELECT sum(a), count(c) FROM swapped";

        assertThat(testbed.use(format, "")
                        .compare(sql)
                        .assertServed()
                        .statement()
                        .result()
                        .rows())
                .containsExactly(List.of("30", "0"));
        assertThat(testbed.use(Testbed.OTHER, format, "")
                        .compare(sql)
                        .assertServed()
                        .statement()
                        .result()
                        .rows())
                .containsExactly(List.of("3", "0"));
    }

    @ParameterizedTest
    @EnumSource
    void timestampsFollowTheStorageZone(Format format) {
        filled(
                format,
                "times",
                List.of("t timestamp"),
                List.of("p timestamp"),
                "VALUES (TIMESTAMP '2020-07-09 23:30:00.123', TIMESTAMP '2020-07-09 22:00:00'),"
                        + " (TIMESTAMP '2020-07-09 20:00:00', TIMESTAMP '2020-07-09 22:00:00'), (TIMESTAMP '1969-12-31 23:59:58.5', TIMESTAMP '1970-01-02 00:00:00')");

        for (String catalog : List.of(Testbed.PLAIN, Testbed.OTHER)) {
            Run run = testbed.use(catalog, format, "").compare("SELECT t, p, t > p FROM times WHERE t <> p");

            assertThat(run.counters())
                    .containsEntry("units_served", 1L)
                    .containsEntry("handed_back_calendar_rebase", 1L);
        }
    }

    @Test
    void boundedTextIsCutAsPrestoCutsIt() throws IOException {
        String location = filled(
                Format.ORC,
                "words",
                List.of("a varchar(9)", "b char(5)", "c string"),
                List.of(),
                "VALUES ('planet', CAST('ab' AS char(5)), 'é  x'), ('pl', CAST('abc' AS char(5)), 'é')");
        testbed.metastore(Format.ORC)
                .addTable(
                        "cut_words", List.of("a varchar(2)", "b string", "c char(3)"), List.of(), Format.ORC, location);

        testbed.use(Format.ORC, "")
                .compare("SELECT a, b, c, count(*) FROM cut_words WHERE a = 'pl' GROUP BY 1, 2, 3")
                .assertServed();
    }

    @Test
    void aPartitionOfAnotherTypeOrFormatIsReadByPresto() throws IOException {
        String narrow = filled(Format.ORC, "narrow", List.of("x int"), List.of(), "VALUES 1, 2, 3");
        String wide = filled(Format.PARQUET, "wide", List.of("x bigint"), List.of(), "VALUES 4, 5");
        FileMetastore orc = testbed.metastore(Format.ORC);
        testbed.create(Format.ORC, "mixed", List.of("x bigint"), List.of("p int"));
        orc.addPartition("mixed", "p=1", List.of("x int"), Format.ORC, narrow, Map.of());
        orc.addPartition("mixed", "p=2", List.of("x bigint"), Format.PARQUET, wide, Map.of());

        Run run = testbed.use(Format.ORC, "").compare("SELECT p, sum(x) FROM mixed WHERE x > 1 GROUP BY p");

        assertThat(run.counters()).containsEntry("units_served", 1L).containsEntry("handed_back_schema_mismatch", 1L);
    }

    @Test
    void bucketsKeepTheirRowsWhenTheirCountsDiffer() throws IOException {
        FileMetastore orc = testbed.metastore(Format.ORC);
        Catalogs catalogs = testbed.use(Format.ORC, "");
        for (int count : List.of(2, 4)) {
            String name = "buckets_" + count;
            orc.addTable(
                    name,
                    List.of("id bigint", "quantity int"),
                    List.of("p int"),
                    Format.ORC,
                    testbed.cluster.uri() + "/orc/" + name,
                    buckets(count));
            catalogs.stock()
                    .run("INSERT INTO " + name + " SELECT id, quantity, 1 FROM parquet.items_gzip")
                    .requireSuccess();
        }
        orc.addPartition(
                "buckets_4",
                "p=2",
                List.of("id bigint", "quantity int"),
                Format.ORC,
                testbed.cluster.uri() + "/orc/buckets_2/p=1",
                buckets(2));

        Run run = catalogs.with(".optimize_mismatched_bucket_count", "true")
                .with("join_distribution_type", "PARTITIONED")
                .compare(
                        "SELECT a.p, count(*), sum(b.quantity) FROM buckets_4 a JOIN buckets_2 b ON a.id = b.id WHERE a.quantity < 9 AND b.quantity > 2 GROUP BY 1");

        assertThat(run.counters()).containsKey("units_served");
        assertThat(catalogs.compare("SELECT id, count(*) FROM buckets_4 WHERE quantity = 3 GROUP BY id")
                        .counters())
                .containsKeys("units_served", "handed_back_unsupported_scan");
    }

    @Test
    void aTransactionalTableStaysWithPresto() throws IOException {
        SharedTable table = SharedTable.EXTREMES;
        testbed.metastore(Format.PARQUET)
                .addTable(
                        "transactional",
                        table.columns(),
                        List.of(),
                        Format.PARQUET,
                        testbed.cluster.uri() + table.path(),
                        Map.of("parameters", Map.of("transactional", "true")));

        Run run = testbed.use(Format.PARQUET, "").compare("SELECT id FROM transactional WHERE id > 2", false);

        assertThat(run.counters()).doesNotContainKey("units_served");
    }

    private static Map<String, ?> buckets(int count) {
        return Map.of(
                "bucketProperty",
                Map.of(
                        "bucketedBy",
                        List.of("id"),
                        "bucketCount",
                        count,
                        "sortedBy",
                        List.of(),
                        "bucketFunctionType",
                        "HIVE_COMPATIBLE"));
    }

    private String filled(
            Format format, String name, List<String> columns, List<String> partitionColumns, String rows) {
        String location = testbed.create(format, name, columns, partitionColumns);
        testbed.stock(format).run("INSERT INTO " + name + " " + rows).requireSuccess();
        return location;
    }
}
