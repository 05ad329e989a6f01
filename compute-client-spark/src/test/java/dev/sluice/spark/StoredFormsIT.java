package dev.sluice.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files whose types or names are not simply their table's, and the settings that change how Spark reads them. */
@ExtendWith(Testbed.Resolver.class)
final class StoredFormsIT {
    private final Testbed testbed;
    private final Session session;

    StoredFormsIT(Testbed testbed) {
        this.testbed = testbed;
        session = testbed.session();
    }

    @ParameterizedTest
    @ValueSource(strings = {"INT96", "TIMESTAMP_MICROS", "TIMESTAMP_MILLIS"})
    void readsEachStoredFormOfATimestamp(String form) {
        set("spark.sql.parquet.outputTimestampType", form);
        set("spark.sql.session.timeZone", "Asia/Shanghai");
        table("parquet")
                .write("id", "timestamp_micros((id - 50) * 86400000700) AS moment")
                .readAs("id bigint, moment timestamp");
        String query = "SELECT id, moment FROM stored WHERE moment > TIMESTAMP '1969-12-01 08:00:00.0003'";

        assertAllPushed(query);
        set("spark.sql.parquet.int96TimestampConversion", "true");
        assertThat(session.explain(query)).contains("NotPushed(unsupported_scan)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc"})
    void readsTimestampsWithoutAZone(String format) {
        set("spark.sql.session.timeZone", "America/New_York");
        table(format)
                .write("CAST(timestamp_micros((id - 50) * 86400000700) AS timestamp_ntz) AS clock")
                .readAs("clock timestamp_ntz");

        assertAllPushed("SELECT clock FROM stored WHERE clock < TIMESTAMP_NTZ '1970-01-09 00:00:00'");
    }

    @Test
    void widensParquetOnlyUnderTheVectorizedReaderOfSpark4() {
        table("parquet")
                .write("CAST(id AS int) a", "CAST(id / 3 AS float) b", "CAST(id / 8 AS decimal(5,1)) c")
                .readAs("a bigint, b double, c decimal(20,1)");
        String query = "SELECT * FROM stored WHERE a < 4294967296 AND c > 1.5";

        if (session.isSpark3()) {
            assertBothFail(query, "SchemaColumnConvertNotSupportedException");
            return;
        }
        assertAllPushed(query);
        set("spark.sql.parquet.enableVectorizedReader", "false");
        assertThat(session.compare(query).handedBack()).containsOnlyKeys("schema_mismatch");
    }

    @Test
    void widensOrcUnderBothReaders() {
        table("orc")
                .write("CAST(id AS int) a", "CAST(id / 3 AS float) b", "CAST(id / 8 AS decimal(5,1)) c")
                .readAs("a bigint, b double, c decimal(20,1)");

        for (String vectorized : List.of("true", "false")) {
            set("spark.sql.orc.enableVectorizedReader", vectorized);
            assertAllPushed("SELECT * FROM stored WHERE a < 4294967296 AND c > 1.5");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc"})
    void matchesStructFieldsByName(String format) {
        table(format)
                .write("id", "named_struct('B', id % 7, 'a', id) AS pair")
                .write("id", "named_struct('a', id) AS pair")
                .readAs("id bigint, pair struct<a: bigint, b: bigint>");

        assertAllPushed("SELECT pair.b, sum(pair.a), count(*) FROM stored GROUP BY pair.b");
    }

    @Test
    void leavesTheFieldsOfAVariantAlone() {
        assumeFalse(session.isSpark3(), "Variants came with Spark 4");
        table("parquet")
                .write("id", "parse_json(concat('{\"a\": ', id, '}')) AS document")
                .readAs("id bigint, document variant");
        set("spark.sql.variant.pushVariantIntoScan", "true");

        Run run = session.compare("SELECT sum(variant_get(document, '$.a', 'int')) FROM stored WHERE id > 3");

        assertThat(run.plan().toString()).contains("NotPushed(unsupported_scan): [fields of a variant]");
    }

    @Test
    void matchesUnnamedOrcColumnsByPosition() {
        table("orc")
                .write("id * 2 AS _col0", "id % 3 AS _col1")
                .write("id % 5 AS second", "id AS first")
                .readAs("first bigint, second bigint, third bigint");
        String query = "SELECT second, count(*), count(third) FROM stored GROUP BY second";

        assertThat(assertAllPushed(query).result().rows()).hasSize(5);
        set("orc.force.positional.evolution", "true");
        assertThat(assertAllPushed(query).result().rows()).hasSize(100);
    }

    @Test
    void failsAsSparkDoesOnOrcFilesThatItRefuses() throws IOException {
        table("orc").write("id AS _col0", "id AS _col1").readAs("first bigint");
        assertBothFail("SELECT first FROM stored WHERE first > 3", "no idea which columns were dropped");

        table("orc")
                .writeWithOrcCore("struct<id:bigint,either:uniontype<int,string>>", false, batch -> batch.size = 1)
                .readAs("id bigint");
        assertBothFail("SELECT id FROM stored WHERE id < 3", "uniontype");
    }

    @Test
    void leavesAnOrcTimestampWithLocalZoneToSpark() throws IOException {
        table("orc")
                .writeWithOrcCore("struct<moment:timestamp with local time zone>", false, batch -> batch.size = 1)
                .readAs("moment timestamp");
        String query = "SELECT min(moment) FROM stored";

        // Spark 4.3 reads the type, and 4.1 fails on it.
        if (catchThrowable(() -> session.runStock(query)) == null) {
            assertThat(session.compare(query).handedBack()).isNotEmpty();
        } else {
            session.assertSameError(query);
        }
    }

    @Test
    void leavesAnotherScaleOrTypeToSpark() {
        // Spark 3.5 refuses such a Parquet file.
        for (String format : session.isSpark3() ? List.of("orc") : List.of("parquet", "orc")) {
            table(format).write("CAST(id / 2 AS decimal(3,1)) AS price").readAs("price decimal(5,2)");
            Run rescaled = session.compare("SELECT price FROM stored WHERE price = 2.50");
            assertThat(rescaled.handedBack()).containsOnlyKeys("schema_mismatch");
            assertThat(rescaled.result().rows()).containsExactly(List.of("2.50"));
        }
        table("parquet").write("'k' AS word").write("id AS word").readAs("word string");
        session.assertSameError("SELECT word FROM stored WHERE length(word) = 1");
    }

    /** Apache ORC compares bounds as UTF-16 and so drops this row. The reference is Spark without that pruning. */
    @Test
    void ordersOrcBoundsAsUtf8() {
        table("orc").write("if(id = 7, '\uD83D\uDE00', 'a') AS word").readAs("word string");
        String query = "SELECT word FROM stored WHERE word > '\uFF21'";

        Run pruning = session.run(query).assertServed();
        set("spark.sql.orc.filterPushdown", "false");
        assertThat(pruning.assertSameAs(session.runStock(query), false).result().rows())
                .hasSize(1);
    }

    @Test
    void readsCharsThatHivePadded() throws IOException {
        List<String> words = List.of("m", "m\t", "mb", "abc");
        ScratchTable table = table("orc").writeWithOrcCore("struct<code:char(3)>", false, batch -> {
            words.forEach(word -> ((BytesColumnVector) batch.cols[0]).setVal(batch.size++, word.getBytes(UTF_8)));
        });
        session.spark().sql("CREATE TABLE hive_chars (code char(3)) USING orc LOCATION '%s'".formatted(table.folder));
        table.readAs("code string");

        assertAllPushed("SELECT code, length(code) FROM hive_chars WHERE code = 'm\\t' OR code = 'm'");
        assertAllPushed("SELECT code, length(code) FROM stored WHERE length(code) < 3");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc"})
    void takesADotInANameLiterallyAndPrefersThePartitionsValue(String format) {
        ScratchTable table = table(format);
        session.spark()
                .range(0, 100, 1, 1)
                .selectExpr("nullif(id % 2, 0) AS `a.b`", "named_struct('b', id) AS a", "1 AS K")
                .write()
                .format(format)
                .save(table.folder + "/k=20");
        table.readAs("`a.b` bigint, a struct<b: bigint>, K int");

        Run run = assertAllPushed("SELECT k, count(`a.b`), sum(a.b) FROM stored WHERE k + `a.b` > 10 GROUP BY k");
        assertThat(run.result().rows()).containsExactly(List.of("20", "50", "2500"));
    }

    @Test
    void givesEachStripeToOneSplitAndHonoursOrcsSwitches() {
        Session orc = testbed.orcSession("spark.sql.files.minPartitionNum", "1");
        String query = "SELECT id, note FROM items WHERE id < 5000 AND quantity < 30";
        Run whole = orc.compare(query, true).assertServed();
        assertThat(whole.metric("unitsPruned")).isPositive();

        orc.spark().conf().set("spark.sql.files.maxPartitionBytes", "30001");
        orc.spark().conf().set("spark.sql.orc.filterPushdown", "false");
        Run cut = orc.compare(query, true).assertServed();
        assertThat(cut.metric("unitsServed")).isEqualTo(whole.metric("unitsServed"));
        assertThat(cut.metric("unitsPruned")).isZero();

        Run mixed = orc.compare("SELECT id FROM items WHERE try_divide(7, id % 3000) IS NOT NULL", true);
        assertThat(mixed.handedBack()).containsOnlyKeys("division_by_zero");
        assertThat(mixed.metric("unitsServed")).isPositive();

        orc.spark().conf().set("orc.key.provider", "hadoop");
        assertThat(orc.explain(query)).contains("NotPushed(unsupported_scan)");
    }

    private void assertBothFail(String query, String message) {
        assertThatThrownBy(() -> session.runStock(query)).hasStackTraceContaining(message);
        assertThatThrownBy(() -> session.run(query)).hasStackTraceContaining(message);
    }

    private Run assertAllPushed(String query) {
        return ScratchTable.assertAllPushed(session, query);
    }

    private ScratchTable table(String format) {
        return new ScratchTable(session, format);
    }

    private void set(String key, String value) {
        session.spark().conf().set(key, value);
    }
}
