package dev.sluice.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.spark.plan.SluiceScanExec;
import dev.sluice.testing.cases.SqlCase;
import dev.sluice.testing.cases.SqlCase.Flag;
import dev.sluice.testing.cases.SqlCase.Outcome;
import dev.sluice.testing.cases.SqlCases;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@ExtendWith(Testbed.Resolver.class)
final class SharedCasesIT {
    private static Session parquet;
    private static Session orc;

    @BeforeAll
    static void openSessions(Testbed testbed) {
        parquet = testbed.session();
        orc = testbed.orcSession();
    }

    static List<SqlCase> cases() throws IOException {
        return SqlCases.all();
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void givesTheStockAnswerInTheExpectedWay(SqlCase sqlCase) {
        check(parquet, sqlCase, List.of(true, false));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void doesTheSameOnOrc(SqlCase sqlCase) {
        check(orc, sqlCase, List.of(false));
    }

    private static void check(Session session, SqlCase sqlCase, List<Boolean> adaptiveModes) {
        // The tables are too small to pay, so only the cases that are about declining run under the cost decisions.
        set(session, "spark.sluice.mode", sqlCase.outcome() == Outcome.NOT_PUSHED ? "auto" : "always");
        set(session, "spark.sql.ansi.enabled", true);
        if (sqlCase.has(Flag.STOCK_FAILS)) {
            for (boolean adaptive : adaptiveModes) {
                set(session, "spark.sql.adaptive.enabled", adaptive);
                session.assertSameError(sqlCase.sql());
            }
            // A failed task reports no metrics. Without ANSI mode the query finishes and shows what was handed back.
            set(session, "spark.sql.ansi.enabled", false);
        }
        Run stock = session.runStock(sqlCase.sql());
        for (boolean adaptive : adaptiveModes) {
            set(session, "spark.sql.adaptive.enabled", adaptive);
            assertOutcome(sqlCase, session.run(sqlCase.sql()).assertSameAs(stock, sqlCase.has(Flag.ORDERED)));
        }
    }

    private static void assertOutcome(SqlCase sqlCase, Run run) {
        switch (sqlCase.outcome()) {
            case SERVED -> run.assertServed();
            case HANDED_BACK ->
                assertThat(run.handedBack()).as("%s", run.plan()).containsOnlyKeys(sqlCase.reason());
            case NOT_PUSHED -> {
                assertThat(run.nodes(SluiceScanExec.class)).isEmpty();
                assertThat(run.plan().toString()).contains("SluiceSkipped", "NotPushed(" + sqlCase.reason() + ")");
            }
        }
        if (sqlCase.has(Flag.AGGREGATE_PUSHED)) {
            assertThat(run.nodes(SluiceScanExec.class))
                    .as("%s", run.plan())
                    .allSatisfy(scan -> assertThat(scan.simpleString(0)).contains("PushedAggregates"));
        }
    }

    private static void set(Session session, String key, Object value) {
        session.spark().conf().set(key, value.toString());
    }
}
