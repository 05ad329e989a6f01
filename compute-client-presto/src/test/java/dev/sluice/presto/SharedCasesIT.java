package dev.sluice.presto;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.cases.CaseDifferences;
import dev.sluice.testing.cases.SqlCase;
import dev.sluice.testing.cases.SqlCases;
import dev.sluice.testing.presto.FileMetastore.Format;
import dev.sluice.testing.presto.PrestoClient;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The shared cases are written for Spark. {@code shared-cases.properties} says where Presto's wording or outcome is another. */
@Tag("long")
@ExtendWith(Testbed.Resolver.class)
final class SharedCasesIT {
    private final CaseDifferences differences = new CaseDifferences(SharedCasesIT.class);

    static List<SqlCase> cases() throws IOException {
        return SqlCases.all();
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void onOrc(SqlCase sqlCase, Testbed testbed) {
        check(Format.ORC, sqlCase, testbed);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void onParquet(SqlCase sqlCase, Testbed testbed) {
        check(Format.PARQUET, sqlCase, testbed);
    }

    private void check(Format format, SqlCase sqlCase, Testbed testbed) {
        String sql = differences.sql(sqlCase);
        // Only the cases that are about declining run under the cost decisions.
        Catalogs catalogs = testbed.use(format, sql)
                .inMode(sqlCase.outcome() == SqlCase.Outcome.NOT_PUSHED ? "auto" : "always")
                .with(".parquet_use_column_names", "true")
                .with("enable_dynamic_filtering", "true");

        Run run = catalogs.compare(sql, sqlCase.has(SqlCase.Flag.ORDERED));

        assertThat(outcome(run, sqlCase))
                .as(format + " " + sqlCase)
                .isEqualTo(differences.outcome(sqlCase, format.name().toLowerCase(Locale.ROOT)));
    }

    /** A query that fails may do so before its counters are reported. Only Presto's own operators raise that error. */
    private static String outcome(Run run, SqlCase sqlCase) {
        String error = run.statement().error();
        if (error != null) {
            return "fails " + error.replaceFirst(":(?s).*", "")
                    + (error.startsWith("SYNTAX") ? error : run.plan().contains("Sluice{Pushed") ? "" : ", not pushed");
        }
        Map<String, Long> counters = run.counters();
        Set<String> handedBack =
                PrestoClient.withPrefix("handed_back_", counters).keySet();
        if (handedBack.isEmpty() && !counters.containsKey("units_served")) {
            return "not pushed "
                    + String.join(
                            " ",
                            PrestoClient.withPrefix("not_pushed_", counters).keySet());
        }
        boolean aggregates =
                sqlCase.has(SqlCase.Flag.AGGREGATE_PUSHED) && run.plan().contains("PushedAggregates");
        return (handedBack.isEmpty() ? "served" : "handed back " + String.join(" ", handedBack))
                + (aggregates ? ", aggregate pushed" : "");
    }
}
