package dev.sluice.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.sluice.testing.tables.SharedTable;
import java.nio.file.Path;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is pushed, what is left alone, and how EXPLAIN says so. */
@ExtendWith(Testbed.Resolver.class)
final class ExplainIT {
    private static final String FILTERED = "SELECT id FROM items WHERE quantity = 1";

    private final Testbed testbed;
    private final Session session;

    ExplainIT(Testbed testbed) {
        this.testbed = testbed;
        session = testbed.session("spark.sluice.mode", "auto");
    }

    @ParameterizedTest
    @CsvSource({"simple, true", "simple, false", "formatted, true", "formatted, false"})
    void showsWhatWasPushedAndWhyTheRestWasNot(String format, boolean adaptive) {
        session.spark().conf().set("spark.sql.adaptive.enabled", adaptive);

        assertThat(withoutIds(session.explain("SELECT flag, sum(big) FROM items WHERE id > 3 GROUP BY flag", format)))
                .contains(
                        "SluiceScan",
                        "PushedFilters: [isnotnull(id), (id > 3)]",
                        "PushedKeys: [flag]",
                        "PushedAggregates: [partial_sum(big)]")
                .doesNotContain("NotPushed");
        assertThat(withoutIds(
                        session.explain("SELECT sum(big) FROM items WHERE id > 3 AND reverse(note) = 'ab'", format)))
                .contains(
                        "PushedColumns: [big, note]",
                        "NotPushed(unsupported_expression): [(reverse(note) = ab)]",
                        "NotPushed(unsupported_aggregate): [aggregate: part of the filter stays in Spark]");
        assertThat(session.explain("SELECT id FROM items WHERE id IS NOT NULL ORDER BY id", format))
                .contains("SluiceSkipped", "NotPushed(nothing_to_discard)");
    }

    @Test
    void cutsLongFieldsAndRedacts() {
        String query = "SELECT id FROM items WHERE note = '" + "x".repeat(200) + "' OR code = 'secret-7'";
        session.spark().conf().set("spark.sql.redaction.string.regex", "secret-\\d");

        assertThat(session.explain(query).lines().filter(line -> line.contains("SluiceScan")))
                .singleElement()
                .asString()
                .containsPattern("PushedFilters: .{97}\\.\\.\\., PushedColumns");
        SparkPlan plan = session.spark().sql(query).queryExecution().executedPlan();
        assertThat(plan.children().head().verboseStringWithOperatorId())
                .contains("x".repeat(200), "redacted")
                .doesNotContain("secret-7");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT id, _metadata.file_name FROM items WHERE quantity = 1           | unsupported_scan
            SELECT id, _metadata.row_index FROM items WHERE quantity = 1           | unsupported_scan
            SELECT id, input_file_name() FROM items WHERE quantity = 1             | unsupported_scan
            SELECT input_file_block_start(), explode(array(id)) FROM items WHERE quantity = 1 | unsupported_scan
            SELECT id FROM items WITH (ignoreCorruptFiles = true) WHERE tiny = 1   | unsupported_scan
            SELECT id FROM items WHERE quantity = 1 AND rand(3) < 0.5              | nondeterministic
            SELECT id FROM items WHERE hash(id) > 0                                | unsupported_expression
            SELECT approx_count_distinct(id) FROM items                            | unsupported_aggregate
            SELECT id FROM items WHERE tags[0] > 1                                 | unsupported_type
            """)
    void leavesAloneWithAReason(String query, String reason) {
        assumeFalse(session.isSpark3() && query.contains(" WITH ("), "Options in a query came with Spark 4");
        assertSkipped(query, reason);
        session.compare(query);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "word LIKE '_😀%'",
                "word LIKE concat('_', word)",
                "word LIKE ANY ('_b', CAST(NULL AS string))",
                "trim(BOTH 'q' FROM word) = ''",
                "split(word, '[a-c]')[0] = 'pl'",
                "split(word, 'a', 1)[0] = 'planet'",
                "split_part(word, 'a', -1) = 'net'",
                "trunc(shipped, 'day') IS NULL",
                "bround(money, 1) = 0",
                "CAST(money AS string) = '1.50'"
            })
    void keepsTheFormsOfAFunctionThatAgentsLack(String condition) {
        Run run = testbed.session().compare("SELECT id FROM extremes WHERE " + condition);

        assertThat(run.assertServed().plan().toString()).contains("NotPushed(unsupported_");
    }

    @ParameterizedTest
    @CsvSource({
        "spark.sql.files.ignoreCorruptFiles, true, unsupported_scan",
        "parquet.page.verify-checksum.enabled, true, unsupported_scan",
        "parquet.crypto.factory.class, any.Factory, unsupported_scan",
        "hadoop.security.authentication, kerberos, secure_cluster",
        "dfs.data.transfer.protection, privacy, secure_cluster"
    })
    void leavesAloneUnderASetting(String key, String value, String reason) {
        assertThat(session.explain(FILTERED)).contains("SluiceScan");
        session.spark().conf().set(key, value);
        assertSkipped(FILTERED, reason);
    }

    @Test
    void leavesOtherFormatsAndFileSystemsAlone(@TempDir Path folder) {
        String local = folder.resolve("table").toUri().toString();
        session.spark().range(10).write().parquet(local);
        session.spark().range(10).write().json("/other/json");

        assertSkipped("SELECT id FROM parquet.`" + local + "` WHERE id = 1", "not_hdfs");
        assertSkipped("SELECT id FROM json.`/other/json` WHERE id = 1", "unsupported_format");
        session.compare("SELECT id FROM json.`/other/json` WHERE id = 1");
    }

    @Test
    void leavesDefaultValuesAndFieldIdsAlone() {
        session.spark().sql("CREATE TABLE defaulted USING parquet AS SELECT 1 AS id");
        session.spark().sql("ALTER TABLE defaulted ADD COLUMN added int DEFAULT 7");
        StructType byId = new StructType()
                .add(
                        "id",
                        DataTypes.LongType,
                        true,
                        new MetadataBuilder().putLong("parquet.field.id", 1).build());
        session.spark().read().schema(byId).parquet(SharedTable.ITEMS.path()).createOrReplaceTempView("by_id");
        session.spark().conf().set("spark.sql.parquet.fieldId.read.enabled", true);

        assertSkipped("SELECT id FROM defaulted WHERE added = 7", "unsupported_scan");
        assertSkipped("SELECT id FROM by_id WHERE id = 7", "unsupported_scan");
    }

    @Test
    void leavesStreamsAlone() throws Exception {
        var stream = session.spark()
                .readStream()
                .schema(SharedTable.ITEMS.schema())
                .parquet(SharedTable.ITEMS.path())
                .where("quantity = 1")
                .select("id")
                .writeStream()
                .format("noop")
                .option("checkpointLocation", "/other/checkpoint")
                .start();
        try {
            stream.processAllAvailable();
            // The class that has this method is in another package from Spark 4.1 on.
            Object plan = stream.getClass()
                    .getMethod("explainInternal", boolean.class)
                    .invoke(stream, false);
            assertThat(plan.toString()).contains("NotPushed(unsupported_scan): [streaming]");
        } finally {
            stream.stop();
        }
    }

    @Test
    void alwaysPushesWhatAutoFindsPointless() {
        String query = "SELECT id FROM items WHERE quantity IS NOT NULL";

        assertSkipped(query, "nothing_to_discard");
        testbed.session().compare(query).assertServed();
    }

    @Test
    void offLeavesNoTrace() {
        session.spark().conf().set("spark.sluice.mode", "off");

        assertThat(session.explain(FILTERED + " UNION SELECT id FROM items")).doesNotContain("Sluice");
    }

    @Test
    void namesAMalformedSettingAndLetsItBeMended() {
        session.spark().sql("SET spark.sluice.mode = sometimes");
        assertThatThrownBy(() -> session.run(FILTERED)).hasMessageContainingAll("spark.sluice.mode", "sometimes");

        session.spark().sql("SET spark.sluice.mode = always");
        session.run(FILTERED).assertServed();
    }

    private void assertSkipped(String query, String reason) {
        assertThat(session.explain(query))
                .contains("SluiceSkipped", "NotPushed(" + reason + ")")
                .doesNotContain("SluiceScan");
    }

    private static String withoutIds(String plan) {
        return plan.replaceAll("#\\d+L?", "");
    }
}
