package dev.sluice.hive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.cases.SqlCase;
import dev.sluice.testing.cases.SqlCases;
import java.io.IOException;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The shared cases are written for Spark. {@code shared-cases.properties} says where Hive's outcome is another. */
@ExtendWith(Testbed.Resolver.class)
final class SharedCasesIT {
    private static final String NOT_HIVE = "not in Hive";

    private final Testbed testbed;
    private final Properties outcomes = new Properties();

    SharedCasesIT(Testbed testbed) throws IOException {
        this.testbed = testbed;
        try (var listed = SharedCasesIT.class.getResourceAsStream("/shared-cases.properties")) {
            outcomes.load(listed);
        }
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
        String expected = outcomes.getProperty(
                format + "/" + sqlCase.name(), outcomes.getProperty(sqlCase.name(), stated(sqlCase)));
        assertThat(outcome(testbed.use(format, sqlCase.sql()), sqlCase)).isEqualTo(expected);
    }

    private static String stated(SqlCase sqlCase) {
        String outcome = switch (sqlCase.outcome()) {
            case SERVED -> "served";
            case HANDED_BACK -> "handed back " + sqlCase.reason();
            case NOT_PUSHED -> "not pushed " + sqlCase.reason();
        };
        return outcome + (sqlCase.has(SqlCase.Flag.AGGREGATE_PUSHED) ? ", aggregate pushed" : "");
    }

    /** Fails unless the answer is stock Hive's, whatever the outcome. */
    private static String outcome(SqlClient hive, SqlCase sqlCase) {
        // The tables are too small to pay, so only the cases that are about declining run under the cost decisions.
        String mode = sqlCase.outcome() == SqlCase.Outcome.NOT_PUSHED ? "sluice.mode=auto" : "sluice.mode=always";
        Run stock;
        try {
            stock = hive.runStock(sqlCase.sql());
        } catch (IllegalStateException e) {
            return NOT_HIVE;
        }
        Run run = hive.run(sqlCase.sql(), mode).assertSameAs(stock, sqlCase.has(SqlCase.Flag.ORDERED));
        if (run.routes().isEmpty()) {
            String plan = hive.explain(sqlCase.sql(), mode);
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
