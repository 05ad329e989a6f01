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
    private static Session session;

    @BeforeAll
    static void openSession(Testbed testbed) {
        session = testbed.session();
    }

    static List<SqlCase> cases() throws IOException {
        return SqlCases.all();
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void givesTheStockAnswerInTheExpectedWay(SqlCase sqlCase) {
        // The tables are too small to pay, so only the cases that are about declining run under the cost decisions.
        set("spark.sluice.mode", sqlCase.outcome() == Outcome.NOT_PUSHED ? "auto" : "always");
        set("spark.sql.ansi.enabled", true);
        if (sqlCase.has(Flag.STOCK_FAILS)) {
            for (boolean adaptive : List.of(true, false)) {
                set("spark.sql.adaptive.enabled", adaptive);
                session.assertSameError(sqlCase.sql());
            }
            // A failed task reports no metrics. Without ANSI mode the query finishes and shows what was handed back.
            set("spark.sql.ansi.enabled", false);
        }
        Run stock = session.runStock(sqlCase.sql());
        for (boolean adaptive : List.of(true, false)) {
            set("spark.sql.adaptive.enabled", adaptive);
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
                    .allSatisfy(scan -> assertThat(scan.simpleString(0)).contains("PushedAggregates"));
        }
    }

    private static void set(String key, Object value) {
        session.spark().conf().set(key, value.toString());
    }
}
