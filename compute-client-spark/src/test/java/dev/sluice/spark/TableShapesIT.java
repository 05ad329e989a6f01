package dev.sluice.spark;

import static dev.sluice.spark.ScratchTable.assertAllPushed;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables that are very wide, finely cut, empty or indexed. */
@ExtendWith(Testbed.Resolver.class)
@ParameterizedClass
@ValueSource(strings = {"parquet", "orc"})
final class TableShapesIT {
    private final Session session;
    private final ScratchTable table;

    TableShapesIT(String format, Testbed testbed) {
        session = testbed.session();
        table = new ScratchTable(session, format);
    }

    @Test
    void readsFewOrAllOfAThousandColumns() {
        session.spark().conf().set("orc.compress.size", "4096");
        table.write(IntStream.range(0, 1_000)
                        .mapToObj(column -> "id + %1$dL AS c%1$d".formatted(column))
                        .toArray(String[]::new))
                .readAs(IntStream.range(0, 1_000)
                        .mapToObj(column -> "c" + column + " bigint")
                        .collect(joining(", ")));

        assertAllPushed(session, "SELECT sum(c0), max(c999) FROM stored WHERE c500 % 7 = 1");
        assertAllPushed(session, "SELECT * FROM stored WHERE c999 < 1002");
    }

    @Test
    void readsHundredsOfSmallFiles() throws IOException {
        table.write("id", "id % 7 AS kind");
        Configuration hadoop = session.spark().sparkContext().hadoopConfiguration();
        FileSystem hdfs = FileSystem.get(hadoop);
        byte[] file;
        try (var in = hdfs.open(hdfs.globStatus(new Path(table.folder, "part-*"))[0].getPath())) {
            file = in.readAllBytes();
        }
        IntStream.range(1, 200).parallel().forEach(copy -> {
            try (var out = hdfs.create(new Path(table.folder, "copy-" + copy), (short) 1)) {
                out.write(file);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        table.readAs("id bigint, kind bigint");

        Run run = assertAllPushed(session, "SELECT kind, count(*), sum(id) FROM stored WHERE id > 9 GROUP BY kind");

        assertThat(run.metric("unitsServed")).isEqualTo(200);
    }

    @Test
    void aggregatesOverFilesWithoutRows() throws IOException {
        table.writeQuery("SELECT id FROM range(0)").writeNoBytes().readAs("id bigint");
        String query = "SELECT count(*), sum(id), avg(id), min(id) FROM stored";

        assertThat(session.compare(query).handedBack()).isEmpty();
        assertThat(session.compare(query + " GROUP BY id % 2").result().rows()).isEmpty();
        table.write("id").readAs("id bigint");
        assertAllPushed(session, query);
    }

    @Test
    void findsEveryTypeOfValueThroughBloomFiltersAndPageIndexes() {
        set("parquet.bloom.filter.enabled", "true");
        set("parquet.bloom.filter.expected.ndv", "10000");
        set("parquet.enable.dictionary", "false");
        set("parquet.page.size", "3000");
        set("orc.bloom.filter.columns", "tiny,whole,price,bytes");
        set("orc.row.index.stride", "1000");
        table.writeQuery("""
                        SELECT CAST(id % 100 * 2 - 99 AS tinyint) tiny, xxhash64(id) whole,
                          CAST(hash(id) AS decimal(20,2)) price, unhex(concat('FE', md5(string(id)))) bytes
                        FROM range(0, 10000, 1, 1)
                        """).readAs("tiny tinyint, whole bigint, price decimal(20,2), bytes binary");

        Run run = assertAllPushed(session, """
                SELECT * FROM stored WHERE tiny = -89 AND whole = xxhash64(9905L)
                  AND price = CAST(hash(9905L) AS decimal(20,2)) AND bytes = unhex(concat('FE', md5('9905')))
                """);
        assertThat(run.result().rows()).hasSize(1);
    }

    private void set(String key, String value) {
        session.spark().conf().set(key, value);
    }
}
