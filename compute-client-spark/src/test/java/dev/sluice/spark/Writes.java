package dev.sluice.spark;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.command.DataWritingCommandExec;
import org.apache.spark.sql.util.QueryExecutionListener;

/** Runs statements that write. Their plan is nested in a command, and only a listener gets to see it. */
final class Writes {
    private Writes() {}

    /** Returns the plan that wrote, with the table's rows as stock Spark reads them afterwards. */
    static Run run(Session session, String statement, String table) throws TimeoutException {
        AtomicReference<SparkPlan> writer = new AtomicReference<>();
        QueryExecutionListener listener = new QueryExecutionListener() {
            @Override
            public void onSuccess(String action, QueryExecution execution, long nanos) {
                Run run = Run.withoutResult(execution.executedPlan());
                if (!run.nodes(DataWritingCommandExec.class).isEmpty()
                        && !run.nodes(FileSourceScanExec.class).isEmpty()) {
                    writer.set(run.plan());
                }
            }

            @Override
            public void onFailure(String action, QueryExecution execution, Exception failure) {}
        };
        session.spark().sparkContext().listenerBus().waitUntilEmpty(60_000);
        session.spark().listenerManager().register(listener);
        try {
            session.spark().sql(statement);
            await().atMost(Duration.ofMinutes(1)).until(() -> writer.get() != null);
        } finally {
            session.spark().listenerManager().unregister(listener);
        }
        return new Run(session.runStock("SELECT * FROM " + table).result(), writer.get());
    }
}
