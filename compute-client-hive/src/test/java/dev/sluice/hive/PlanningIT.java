package dev.sluice.hive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.plan.Statistics;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is left to Hive, the settings, and what EXPLAIN says. */
@ExtendWith(Testbed.Resolver.class)
final class PlanningIT {
    private static final String QUERY = "SELECT id FROM items WHERE quantity = 3";

    private final SqlClient hive;

    PlanningIT(Testbed testbed) {
        hive = testbed.use("parquet", "items calendar");
    }

    @ParameterizedTest
    @ValueSource(strings = {"true", "false"})
    void explainsWhatIsPushed(String userLevel) {
        assertThat(hive.explain(
                        "SELECT flag, sum(big) FROM items WHERE quantity = 3 GROUP BY flag",
                        "hive.explain.user=" + userLevel))
                .contains(
                        "Sluice",
                        "PushedFilters: [(quantity = 3)]",
                        "PushedKeys: [flag]",
                        "PushedAggregates: [sum(big)]");
    }

    @Test
    void leavesThePlanAloneWhenOff() {
        assertThat(hive.explain(QUERY, "sluice.mode=off")).contains("TableScan").doesNotContain("Sluice");
    }

    @Test
    void namesAMalformedSetting() {
        assertThatThrownBy(() -> hive.run(QUERY, "sluice.max-selectivity=2"))
                .hasMessageContaining("sluice.max-selectivity");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT INPUT__FILE__NAME FROM items WHERE id = 1      | (unsupported_scan): the scan
            SELECT id FROM items TABLESAMPLE (5 ROWS) WHERE id > 1 | a sample of rows
            SELECT tags FROM items WHERE id = 1                   | (unsupported_type): the scan: array<int>
            SELECT id FROM items WHERE rand(1) < ratio AND id > 5 | (nondeterministic): the scan
            SELECT max(ratio) FROM items                          | (unsupported_aggregate): aggregate: max(ratio)
            SELECT count(*) FROM items GROUP BY ROLLUP (flag)     | aggregate: grouping sets
            """)
    void saysWhyAQueryIsNotPushed(String sql, String note) {
        assertThat(hive.explain(sql)).contains(note);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hive.vectorized.execution.enabled=false | the vertex is not vectorized
            parquet.column.index.access=true        | parquet.column.index.access=true
            dfs.encrypt.data.transfer=true          | (secure_cluster)
            """)
    void saysWhyASettingRulesItOut(String setting, String note) {
        assertThat(hive.explain(QUERY, setting)).contains(note).doesNotContain("PushedFilters");
    }

    @Test
    void leavesOnlyTimestampsToHiveIfItConvertsThoseOfEveryWriter() {
        String setting = "hive.parquet.timestamp.skip.conversion=false";

        assertThat(hive.explain("SELECT created FROM items WHERE id = 1", setting))
                .contains("the scan: timestamps with " + setting);
        assertThat(hive.explain(QUERY, setting)).contains("PushedFilters");
    }

    @Test
    void leavesOtherFormatsAlone() {
        hive.run("CREATE EXTERNAL TABLE plain_text (id int)");
        assertThat(hive.explain("SELECT id FROM plain_text WHERE id = 1")).contains("(unsupported_format)");
    }

    @Test
    void leavesATransactionalTableAlone() {
        String hooks = PlanEditor.editing(vertices -> {
            TableScanDesc scan = PlanEditor.scan(vertices.get(0)).getConf();
            Table table = new Table(scan.getTableMetadata().getTTable().deepCopy());
            table.setProperty("transactional", "true");
            scan.setTableMetadata(table);
        });
        assertThat(hive.explain(QUERY, hooks)).contains("(unsupported_scan): the scan: a transactional table");
    }

    @Test
    void leavesLlapAlone() {
        assertThat(hive.explain(
                        QUERY, PlanEditor.editing(vertices -> vertices.get(0).setLlapMode(true))))
                .contains("the scan: LLAP");
    }

    @Test
    void changesNoScanIfPlanningTheLastOneFails() {
        String hooks =
                PlanEditor.editing(vertices -> PlanEditor.scan(vertices.get(1)).setStatistics(new Statistics() {
                    @Override
                    public State getBasicStatsState() {
                        if (Stream.of(new Throwable().getStackTrace())
                                .anyMatch(frame -> frame.getClassName().equals(SluiceHook.class.getName()))) {
                            throw new IllegalStateException("broken statistics");
                        }
                        return super.getBasicStatsState();
                    }
                }));
        String sql = "SELECT max(id) FROM items UNION ALL SELECT count(*) FROM calendar WHERE weekday > 'A'";
        assertThat(hive.explain(sql, "sluice.mode=auto")).contains("Sluice");
        Run run = hive.run(sql, "sluice.mode=auto", hooks);
        assertThat(run.routes()).isEmpty();
        assertThat(run.result().rows()).hasSize(2);
    }

    @Test
    void declinesAScanThatDiscardsNothing() {
        assertThat(hive.explain("SELECT id FROM items WHERE note IS NOT NULL", "sluice.mode=auto"))
                .contains("(nothing_to_discard)");
    }

    @Test
    void pushesASelectWhoseTableIsTooLargeForAFetchTask() {
        assertThat(hive.explain(QUERY, "hive.fetch.task.conversion=more")).doesNotContain("Sluice", "Tez");
        assertThat(hive.explain(
                        QUERY, "hive.fetch.task.conversion=more", "hive.fetch.task.conversion.threshold=100000"))
                .contains("PushedFilters");
    }
}
