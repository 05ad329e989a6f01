package dev.sluice.hive;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** What Hive's joins do to a scan at run time. */
@ExtendWith(Testbed.Resolver.class)
final class JoinsIT {
    private final EmbeddedHive hive;

    JoinsIT(Testbed testbed) {
        hive = testbed.use("parquet", "items items_gzip events calendar");
    }

    @Test
    void servesAJoinOnThePartitionColumn() {
        String sql = """
                SELECT e.optype, sum(e.bytes) FROM events e JOIN calendar c ON e.pt_d = c.pt_d
                WHERE c.weekday = 'Thursday' AND e.bytes > 50000 GROUP BY e.optype
                """;
        hive.compare(sql).assertServed();
    }

    @Test
    void agentsApplyTheRangeOfASemijoin() {
        Run run = hive.compare(
                        "SELECT a.id, a.note FROM items a JOIN items_gzip b ON a.id = b.quantity WHERE b.tiny = 3",
                        "hive.auto.convert.join=false",
                        "hive.disable.unsafe.external.table.operations=false",
                        "hive.tez.bigtable.minsize.semijoin.reduction=1",
                        "hive.tez.min.bloom.filter.entries=1",
                        "hive.tez.dynamic.semijoin.reduction.threshold=-1000")
                .assertServed()
                .assertPushed("BETWEEN DynamicValue");
        assertThat(run.result().rows()).isNotEmpty();
        assertThat(run.counter("units_pruned")).isPositive();
        assertThat(run.counter("rows_received")).isLessThan(1000);
    }
}
