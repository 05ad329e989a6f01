package dev.sluice.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Random expressions and measures over awkward values, against stock Spark. Units have three rows, so that a value which
 * is handed back hides little. The system properties {@code sluice.seed} and {@code sluice.queries} make a longer search.
 */
@ExtendWith(Testbed.Resolver.class)
final class RandomQueriesIT {
    private static final long SEED = Long.getLong("sluice.seed", 1);
    private static final int QUERIES = Integer.getInteger("sluice.queries", 40);

    private final Testbed testbed;

    RandomQueriesIT(Testbed testbed) {
        this.testbed = testbed;
    }

    @ParameterizedTest(name = "ansi = {0}")
    @ValueSource(booleans = {true, false})
    void givesStocksAnswerOrError(boolean ansi) {
        // One task, so that the first error is the same on both sides.
        Session session = testbed.session(
                "spark.sql.ansi.enabled", Boolean.toString(ansi),
                "spark.sql.adaptive.enabled", "false",
                "spark.sql.files.minPartitionNum", "1",
                "spark.sql.shuffle.partitions", "1");
        RandomSql random = new RandomSql(2 * SEED + (ansi ? 1 : 0));
        String path = "/random/" + ansi;
        session.spark()
                .sql(random.rows(90))
                .coalesce(1)
                .write()
                .options(ScratchTable.rowGroupsOf(3))
                .parquet(path);
        session.spark().read().parquet(path).createOrReplaceTempView("awkward");

        int served = 0;
        for (int index = 0; index < QUERIES; index++) {
            // Pruning may hide an error in a filter, so filters run only where there are none.
            String filter = !ansi && index % 3 == 0 ? "WHERE " + random.condition() : "";
            String query = "SELECT id, %s FROM awkward %s GROUP BY id".formatted(random.measure(), filter);
            try {
                served += isServedLikeStock(session, query) ? 1 : 0;
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError(query, e);
            }
        }
        assertThat(served).as("queries whose aggregate agents computed").isGreaterThan(QUERIES / (ansi ? 3 : 2));
    }

    private static boolean isServedLikeStock(Session session, String query) {
        List<Run> stock = new ArrayList<>();
        if (catchThrowable(() -> stock.add(session.runStock(query))) != null) {
            session.assertSameError(query);
            return false;
        }
        Run run = session.run(query).assertSameAs(stock.get(0), false);
        assertThat(run.handedBack()).doesNotContainKeys("internal_error", "invalid_request");
        return run.metric("unitsServed") > 0 && run.plan().toString().contains("PushedAggregates");
    }
}
