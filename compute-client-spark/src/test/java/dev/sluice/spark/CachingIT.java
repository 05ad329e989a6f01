package dev.sluice.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.spark.plan.SluiceScanExec;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.execution.columnar.InMemoryTableScanExec;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** A cached plan outlives the query and the settings that it was made under. */
@ExtendWith(Testbed.Resolver.class)
final class CachingIT {
    private static final String QUERY = "SELECT category, sum(amount) FROM items WHERE quantity = 8 GROUP BY category";

    private final Session session;

    CachingIT(Testbed testbed) {
        session = testbed.session();
    }

    @AfterEach
    void clearCache() {
        session.spark().catalog().clearCache();
    }

    @Test
    void readsOnceWhateverTheModeUntilItIsUncached() {
        Run stock = session.runStock(QUERY);
        Dataset<Row> cached = session.spark().sql(QUERY).cache();
        long units =
                session.run(QUERY).assertSameAs(stock, false).assertServed().metric("unitsServed");

        Run fromCache = session.runStock(QUERY).assertSameAs(stock, false);
        assertThat(fromCache.nodes(InMemoryTableScanExec.class)).hasSize(1);
        assertThat(fromCache.metric("unitsServed")).as("no further units").isEqualTo(units);

        cached.unpersist(true);
        assertThat(session.runStock(QUERY).plan().toString()).doesNotContain("Sluice", "InMemoryTableScan");
        Run again = session.run(QUERY).assertSameAs(stock, false).assertServed();
        assertThat(again.nodes(InMemoryTableScanExec.class)).isEmpty();
    }

    @Test
    void keepsAPlanThatWasCachedWithSluiceOff() {
        String query = "SELECT id FROM items WHERE quantity = 9";
        Run stock = session.runStock(query);
        session.withSluiceOff(() -> session.spark().sql(query).cache());

        Run run = session.run(query).assertSameAs(stock, false);

        assertThat(run.nodes(InMemoryTableScanExec.class)).hasSize(1);
        assertThat(run.nodes(SluiceScanExec.class)).isEmpty();
    }

    @Test
    void asksNoAgentIfTheJobThatFillsTheCacheHasSluiceOff() {
        String query = "SELECT id FROM items WHERE quantity = 10";
        Run stock = session.runStock(query);
        session.spark().sql(query).cache();
        SparkContext context = session.spark().sparkContext();
        context.setLocalProperty("sluice.mode", "off");
        try {
            Run run = session.run(query).assertSameAs(stock, false);

            assertThat(run.nodes(SluiceScanExec.class)).hasSize(1);
            assertThat(run.metric("unitsServed")).isZero();
        } finally {
            context.setLocalProperty("sluice.mode", null);
        }
    }

    @Test
    void fillsTheCacheAgainWhenItsTableIsOverwritten() {
        session.spark().sql("CREATE TABLE recached USING parquet AS SELECT id FROM range(0, 10, 1, 1)");
        session.spark().sql("CACHE TABLE odd AS SELECT id FROM recached WHERE id % 2 = 1");
        assertThat(session.run("SELECT * FROM odd").assertServed().result().rows())
                .hasSize(5);

        session.spark().sql("INSERT OVERWRITE recached SELECT id FROM range(0, 30, 1, 1)");

        assertThat(session.run("SELECT * FROM odd").assertServed().result().rows())
                .hasSize(15);
    }
}
