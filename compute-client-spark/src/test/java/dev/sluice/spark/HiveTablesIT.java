package dev.sluice.spark;

import static dev.sluice.spark.ScratchTable.assertAllPushed;
import static dev.sluice.spark.interop.ScalaCollections.toScala;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import org.apache.spark.sql.catalyst.catalog.CatalogTablePartition;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalog;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables of a Hive metastore. Spark converts them to its own file source, or else reads and writes them with Hive's code. */
@ExtendWith(Testbed.Resolver.class)
final class HiveTablesIT {
    private static final String ROWS = """
            SELECT id, id / 4 AS price, date_add('2020-01-01', int(id)), timestamp_seconds(1594252800 + id * 3600),
              concat('c', nullif(id % 7, 0)), concat('n', id % 11, IF(id % 2 = 0, ' ', ''))
            FROM range(0, 200, 1, 1)""";

    private final Session session;

    HiveTablesIT(Testbed testbed) {
        System.setProperty("derby.stream.error.file", "target/derby.log");
        session = testbed.separateSession(Map.of(
                "spark.sql.catalogImplementation", "hive",
                "javax.jdo.option.ConnectionURL", "jdbc:derby:memory:metastore;create=true"));
        convert(true);
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc"})
    void pushesWhatHiveAndSparkWroteWhereverThePartitionsAre(String format, @TempDir Path local) {
        String table = create("spread", format);
        sql("ALTER TABLE %1$s ADD PARTITION (part = 2) LOCATION '/elsewhere/%1$s'".formatted(table));
        insert(table, 1);
        convert(false);
        insert(table, 2);
        convert(true);

        assertAllPushed(session, "SELECT * FROM " + table + " WHERE code = 'c3' AND price > 10");
        assertAllPushed(session, """
                SELECT part, code, name, length(code), count(*), sum(price), max(seen) FROM %s
                WHERE name IN ('n1', 'n2 ') AND day > '2020-01-09' GROUP BY ALL""".formatted(table));
        Run pruned = assertAllPushed(session, "SELECT id FROM " + table + " WHERE part = 2 AND code LIKE 'c_   '");
        assertThat(pruned.metric("unitsServed")).isOne();
        assertThat(pruned.plan().toString()).contains("/elsewhere/");

        sql("ALTER TABLE %s ADD PARTITION (part = 3) LOCATION '%s'".formatted(table, local.toUri()));
        session.spark()
                .table(table)
                .where("part = 1")
                .drop("part")
                .write()
                .mode("append")
                .format(format)
                .save(local.toUri().toString());
        Run mixed = session.compare("SELECT part, sum(id) FROM " + table + " WHERE id > 7 GROUP BY part");
        assertThat(mixed.metric("unitsServed")).isEqualTo(2);
        assertThat(mixed.handedBack()).containsOnlyKeys("not_hdfs");
    }

    @Test
    void doesAsSparkWithAPartitionOfAnotherFormat() {
        String table = create("mixed", "parquet");
        String donor = create("mixed", "orc");
        insert(table, 1);
        insert(donor, 2);
        ExternalCatalog catalog = session.spark().sharedState().externalCatalog();
        CatalogTablePartition orc = catalog.getPartition("default", donor, toScala(Map.of("part", "2")));
        catalog.createPartitions("default", table, toScala(List.of(orc)), false);
        // Only a change, not the creation, records a partition's own format.
        catalog.alterPartitions("default", table, toScala(List.of(orc)));
        String query = "SELECT part, sum(id) FROM " + table + " WHERE id > 7 %s GROUP BY part";

        // A converted table is read in the table's format throughout.
        session.assertSameError(query.formatted(""));
        assertAllPushed(session, query.formatted("AND part = 1"));

        convert(false);
        Run unconverted = session.compare(query.formatted("")).assertLeftAlone("unsupported_format", "Hive SerDe");
        assertThat(unconverted.result().rows()).hasSize(2);
    }

    @Test
    void writesPushedRowsThroughHivesSerDe() throws TimeoutException {
        String source = create("source", "parquet");
        insert(source, 1);
        String query = "SELECT id, name FROM " + source + " WHERE id % 9 = 1";

        Run write = Writes.run(session, "CREATE TABLE as_text STORED AS TEXTFILE AS " + query, "as_text");

        assertThat(write.assertServed().result().rows())
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(
                        session.runStock(query).result().rows());
    }

    private String create(String name, String format) {
        String table = name + "_" + format;
        sql("""
                CREATE TABLE %s (id int, price decimal(12,2), day date, seen timestamp, code char(5), name varchar(8))
                PARTITIONED BY (part int) STORED AS %s""".formatted(table, format));
        return table;
    }

    private void insert(String table, int part) {
        sql("INSERT INTO " + table + " PARTITION (part = " + part + ") " + ROWS);
    }

    private void convert(boolean converts) {
        session.set("spark.sql.hive.convertMetastoreParquet", Boolean.toString(converts))
                .set("spark.sql.hive.convertMetastoreOrc", Boolean.toString(converts));
    }

    private void sql(String statement) {
        session.spark().sql(statement);
    }
}
