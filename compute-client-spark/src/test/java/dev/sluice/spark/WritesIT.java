package dev.sluice.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Statements that write what a pushed scan reads. */
@ExtendWith(Testbed.Resolver.class)
final class WritesIT {
    private final Session session;

    WritesIT(Testbed testbed) {
        session = testbed.session();
    }

    @Test
    void createsATableAndAppendsToIt() throws TimeoutException {
        String sums = "SELECT category, sum(amount) AS total FROM items WHERE quantity = 3 GROUP BY category";
        String rows = "SELECT note, amount FROM items WHERE quantity = 4";

        assertWrites("CREATE TABLE totals USING orc AS " + sums, "totals", sums);
        assertWrites("INSERT INTO totals " + rows, "totals", sums + " UNION ALL " + rows);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void overwritesOnlyThePartitionsThatATableSelectsFromItself(boolean plannedWrite) throws TimeoutException {
        session.set("spark.sql.sources.partitionOverwriteMode", "dynamic")
                .set("spark.sql.optimizer.plannedWrite.enabled", Boolean.toString(plannedWrite));
        String table = "overwritten_" + plannedWrite;
        String source = "SELECT id, CAST(flag AS string) AS part FROM items WHERE quantity = 5";
        assertWrites(
                "CREATE TABLE %s USING parquet PARTITIONED BY (part) AS %s".formatted(table, source), table, source);

        assertWrites(
                "INSERT OVERWRITE %1$s SELECT -id, part FROM %1$s WHERE part = 'true' AND id < 6000".formatted(table),
                table,
                "SELECT IF(part = 'true', -id, id), part FROM (%s) WHERE NOT part <=> 'true' OR id < 6000"
                        .formatted(source));

        session.compare("SELECT part, count(*), min(id) FROM %s GROUP BY part".formatted(table))
                .assertServed();
    }

    private void assertWrites(String statement, String table, String expected) throws TimeoutException {
        Run write = Writes.run(session, statement, table).assertServed();

        assertThat(write.result().rows())
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(
                        session.runStock(expected).result().rows());
    }
}
