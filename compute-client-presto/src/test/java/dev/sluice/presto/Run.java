package dev.sluice.presto;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.presto.PrestoClient;
import dev.sluice.testing.presto.Statement;
import java.util.Map;
import java.util.Set;

/** A statement's outcome with Sluice, and what tests assert about it. */
record Run(PrestoClient client, String sql, Statement statement) {
    static String explain(PrestoClient client, String sql) {
        return (String) client.run("EXPLAIN (TYPE DISTRIBUTED) " + sql)
                .requireSuccess()
                .result()
                .rows()
                .get(0)
                .get(0);
    }

    String plan() {
        return explain(client, sql);
    }

    Map<String, Long> counters() {
        return PrestoClient.withPrefix("sluice_", client.statistics(statement));
    }

    long counter(String name) {
        return counters().getOrDefault(name, 0L);
    }

    Set<String> handedBack() {
        return PrestoClient.withPrefix("handed_back_", counters()).keySet();
    }

    Run assertServed() {
        assertThat(counters())
                .as(this::plan)
                .containsKey("units_served")
                .allSatisfy((name, count) -> assertThat(name).doesNotStartWith("handed_back_"));
        return this;
    }

    Run assertHandedBack(String reason) {
        assertThat(handedBack()).as(this::plan).containsExactly(reason);
        return this;
    }

    Run assertPlanHas(String... parts) {
        assertThat(plan()).contains(parts);
        return this;
    }
}
