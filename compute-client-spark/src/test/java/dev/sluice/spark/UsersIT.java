package dev.sluice.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import dev.sluice.testing.tables.SharedTable;
import java.io.IOException;
import java.security.PrivilegedAction;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.execution.SparkPlan;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** One driver that plans for several users. No task starts under another user, because pooled threads would keep it. */
@ExtendWith(Testbed.Resolver.class)
final class UsersIT {
    /** The one split of a scan that the client has learnt not to ask about. */
    private static final Map<String, Long> NOT_ASKED = Map.of("output_too_large", 1L);

    private final Session session;

    UsersIT(Testbed testbed) {
        testbed.awaitAgents();
        session = testbed.session("spark.sluice.mode", "auto");
    }

    @Test
    void raisesSparksErrorForAFolderThatCannotBeListed() throws IOException {
        session.spark().sql("""
                CREATE TABLE locked USING parquet PARTITIONED BY (part) LOCATION '/locked' AS SELECT 1 AS id, 2 AS part""");
        FileSystem.get(session.spark().sparkContext().hadoopConfiguration())
                .setPermission(new Path("/locked/part=2"), new FsPermission("700"));
        // The estimate lists the partitions while planning, where Spark would wait until the query runs.
        String query = "SELECT id FROM locked WHERE id > 0";
        PrivilegedAction<Throwable> failure = () -> catchThrowable(() -> session.run(query));

        Throwable stock = session.withSluiceOff(() -> as("stranger", failure));

        assertThat(stock).hasMessageContaining("Permission denied");
        assertThat(as("stranger", failure)).hasSameClassAs(stock).hasMessage(stock.getMessage());
        assertThat(as("stranger", () -> session.explain(query))).contains("FileScan");
    }

    @Test
    void keepsWhatScansHaveLearntApartByUserAndTable() {
        session.set("spark.sluice.buffer-size", "1", "spark.sluice.min-file-size", "1");
        for (String table : List.of("tried", "untried")) {
            session.spark()
                    .sql("CREATE TABLE %s (id bigint, quantity int) USING parquet LOCATION '%s'"
                            .formatted(table, SharedTable.ITEMS.path()));
        }
        await().atMost(Duration.ofMinutes(1))
                .until(() -> handedBack("first", "tried").equals(NOT_ASKED));

        assertThat(handedBack("second", "tried")).isNotEqualTo(NOT_ASKED);
        assertThat(handedBack("first", "untried")).isNotEqualTo(NOT_ASKED);
        assertThat(handedBack("first", "tried")).isEqualTo(NOT_ASKED);
    }

    private Map<String, Long> handedBack(String user, String table) {
        SparkPlan plan = session.spark()
                .sql("SELECT id FROM " + table + " WHERE quantity = 11")
                .queryExecution()
                .executedPlan();
        RDD<?> rows = as(user, plan::execute);
        assertThat(rows.count()).isPositive();
        return Run.withoutResult(plan).handedBack();
    }

    private static <T> T as(String user, PrivilegedAction<T> action) {
        return UserGroupInformation.createRemoteUser(user).doAs(action);
    }
}
