package dev.sluice.hive.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;

/** The tez-site.xml on the class path allows 1200. */
final class CounterBudgetTest {
    private final Configuration hive = new Configuration(false);

    @Test
    void takesTheLimitOfTezsOwnFile() {
        hive.setInt("mapreduce.job.counters.max", 120);

        assertThat(CounterBudget.limit(hive, Set.of())).isEqualTo(1200);
    }

    @Test
    void onlyTheServersSettingsRaiseIt() {
        hive.setInt(CounterBudget.LIMIT, 5000);

        assertThat(CounterBudget.limit(hive, Set.of())).isEqualTo(5000);
        assertThat(CounterBudget.limit(hive, Set.of(CounterBudget.LIMIT))).isEqualTo(1200);
    }
}
