package dev.sluice.hive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.cases.CaseDifferences;
import dev.sluice.testing.cases.SqlCase;
import dev.sluice.testing.cases.SqlCases;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The shared cases are written for Spark. {@code shared-cases.properties} says where Hive's wording or outcome is another. */
@Tag("long")
@ExtendWith(Testbed.Resolver.class)
final class SharedCasesIT {

    private final Testbed testbed;
    private final CaseDifferences differences = new CaseDifferences(SharedCasesIT.class);

    SharedCasesIT(Testbed testbed) {
        this.testbed = testbed;
    }

    static List<SqlCase> cases() throws IOException {
        return SqlCases.all();
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void onOrc(SqlCase sqlCase) {
        check("orc", sqlCase);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void onParquet(SqlCase sqlCase) {
        check("parquet", sqlCase);
    }

    private void check(String format, SqlCase sqlCase) {
        String sql = differences.sql(sqlCase);
        String expected =
                differences.outcome(sqlCase, HiveUnderTest.RELEASE + "/" + format, HiveUnderTest.RELEASE, format);

        assertThat(outcome(testbed.use(format, sql), sql, sqlCase)).isEqualTo(expected);
    }

    /** Fails unless the answer is stock Hive's, whatever the outcome. */
    private static String outcome(SqlClient hive, String sql, SqlCase sqlCase) {
        // The tables are too small to pay, so only the cases that are about declining run under the cost decisions.
        String mode = sqlCase.outcome() == SqlCase.Outcome.NOT_PUSHED ? "sluice.mode=auto" : "sluice.mode=always";
        Run stock = hive.runStock(sql);
        Run run = hive.run(sql, mode).assertSameAs(stock, sqlCase.has(SqlCase.Flag.ORDERED));
        if (run.routes().isEmpty()) {
            String plan = hive.explain(sql, mode);
            return "not pushed " + plan.replaceAll("(?s).*NotPushed\\((\\w+)\\): the scan.*|.+", "$1");
        }
        String outcome = "handed back " + String.join(" ", run.handedBack());
        if (run.handedBack().isEmpty()) {
            run.assertServed();
            outcome = "served";
        }
        boolean aggregates = sqlCase.has(SqlCase.Flag.AGGREGATE_PUSHED)
                && run.routes().stream().allMatch(route -> route.contains("PushedAggregates"));
        return outcome + (aggregates ? ", aggregate pushed" : "");
    }
}
