package dev.sluice.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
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
        write("parquet", form, "id", "timestamp_micros((id - 50) * 86400000700) AS moment");
        read("parquet", form, "id bigint, moment timestamp");
        String query = "SELECT id, moment FROM stored WHERE moment > TIMESTAMP '1969-12-01 08:00:00.0003'";

        assertAllPushed(query);
        set("spark.sql.parquet.int96TimestampConversion", "true");
        assertThat(session.explain(query)).contains("NotPushed(unsupported_scan)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc"})
    void readsTimestampsWithoutAZone(String format) {
        set("spark.sql.session.timeZone", "America/New_York");
        write(format, "clock", "CAST(timestamp_micros((id - 50) * 86400000700) AS timestamp_ntz) AS clock");
        read(format, "clock", "clock timestamp_ntz");

        assertAllPushed("SELECT clock FROM stored WHERE clock < TIMESTAMP_NTZ '1970-01-09 00:00:00'");
    }

    @Test
    void widensParquetOnlyUnderTheVectorizedReader() {
        write("parquet", "narrow", "CAST(id AS int) a", "CAST(id / 3 AS float) b", "CAST(id / 8 AS decimal(5,1)) c");
        read("parquet", "narrow", "a bigint, b double, c decimal(20,1)");
        String query = "SELECT * FROM stored WHERE a < 4294967296 AND c > 1.5";

        assertAllPushed(query);
        set("spark.sql.parquet.enableVectorizedReader", "false");
        assertThat(session.compare(query).handedBack()).containsOnlyKeys("schema_mismatch");
    }

    @Test
    void widensOrcUnderBothReaders() {
        write("orc", "narrow", "CAST(id AS int) a", "CAST(id / 3 AS float) b", "CAST(id / 8 AS decimal(5,1)) c");
        read("orc", "narrow", "a bigint, b double, c decimal(20,1)");

        for (String vectorized : List.of("true", "false")) {
            set("spark.sql.orc.enableVectorizedReader", vectorized);
            assertAllPushed("SELECT * FROM stored WHERE a < 4294967296 AND c > 1.5");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc"})
    void matchesStructFieldsByName(String format) {
        write(format, "fields", "id", "named_struct('B', id % 7, 'a', id) AS pair");
        write(format, "fields", "id", "named_struct('a', id) AS pair");
        read(format, "fields", "id bigint, pair struct<a: bigint, b: bigint>");

        assertAllPushed("SELECT pair.b, sum(pair.a), count(*) FROM stored GROUP BY pair.b");
    }

    @Test
    void leavesTheFieldsOfAVariantAlone() {
        write("parquet", "variant", "id", "parse_json(concat('{\"a\": ', id, '}')) AS document");
        read("parquet", "variant", "id bigint, document variant");
        set("spark.sql.variant.pushVariantIntoScan", "true");

        Run run = session.compare("SELECT sum(variant_get(document, '$.a', 'int')) FROM stored WHERE id > 3");

        assertThat(run.plan().toString()).contains("NotPushed(unsupported_scan): [fields of a variant]");
    }

    @Test
    void matchesUnnamedOrcColumnsByPosition() {
        write("orc", "unnamed", "id * 2 AS _col0", "id % 3 AS _col1");
        write("orc", "unnamed", "id % 5 AS second", "id AS first");
        read("orc", "unnamed", "first bigint, second bigint, third bigint");
        String query = "SELECT second, count(*), count(third) FROM stored GROUP BY second";

        assertThat(assertAllPushed(query).result().rows()).hasSize(5);
        set("orc.force.positional.evolution", "true");
        assertThat(assertAllPushed(query).result().rows()).hasSize(100);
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

        Run mixed = orc.compare("SELECT id FROM items WHERE try_mod(7, id % 3000) IS NOT NULL", true);
        assertThat(mixed.handedBack()).containsOnlyKeys("division_by_zero");
        assertThat(mixed.metric("unitsServed")).isPositive();

        assertThat(orc.explain("SELECT created FROM items WHERE id < 9")).contains("NotPushed(unsupported_type)");
        orc.spark().conf().set("orc.key.provider", "hadoop");
        assertThat(orc.explain(query)).contains("NotPushed(unsupported_scan)");
    }

    private Run assertAllPushed(String query) {
        Run run = session.compare(query).assertServed();
        assertThat(run.plan().toString()).doesNotContain("NotPushed");
        assertThat(run.result().rows()).isNotEmpty();
        return run;
    }

    private void write(String format, String name, String... columns) {
        session.spark()
                .range(0, 100, 1, 1)
                .selectExpr(columns)
                .write()
                .mode("append")
                .format(format)
                .save(path(format, name));
    }

    private void read(String format, String name, String schema) {
        session.spark()
                .read()
                .schema(schema)
                .format(format)
                .load(path(format, name))
                .createOrReplaceTempView("stored");
    }

    private static String path(String format, String name) {
        return "/stored/" + format + "/" + name;
    }

    private void set(String key, String value) {
        session.spark().conf().set(key, value);
    }
}
