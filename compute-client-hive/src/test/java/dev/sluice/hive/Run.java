package dev.sluice.hive;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.hive.route.RouteOperator;
import dev.sluice.testing.cases.QueryResult;
import dev.sluice.testing.hive.Statement;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.hive.ql.plan.MapWork;

/** A statement's outcome, and what tests assert about it. */
record Run(Statement statement) {
    QueryResult result() {
        return statement.result();
    }

    Map<String, Long> counters() {
        return statement.counters(Statement.SLUICE_COUNTERS);
    }

    /** What the plan that ran says was pushed, for each scan. */
    List<String> routes() {
        return statement.tasks().stream()
                .flatMap(task -> task.getWork().getAllWork().stream())
                .map(work -> work instanceof MapWork scan ? RouteOperator.of(scan) : null)
                .filter(Objects::nonNull)
                .map(route -> route.getConf().getPushdown())
                .toList();
    }

    String text() {
        return result().rows().stream().map(row -> String.valueOf(row.get(0))).collect(joining("\n"));
    }

    long counter(String name) {
        return counters().getOrDefault(name, 0L);
    }

    List<String> handedBack() {
        return List.copyOf(statement.unitsHandedBack().keySet());
    }

    Run assertSameAs(Run stock, boolean ordered) {
        assertThat(stock.counters()).isEmpty();
        assertThat(result().differenceFrom(stock.result(), ordered))
                .as("%s", routes())
                .isEmpty();
        return this;
    }

    Run assertServed() {
        assertThat(handedBack()).as("%s", routes()).isEmpty();
        assertThat(counter("units_served")).as("%s", routes()).isPositive();
        return this;
    }

    Run assertPushed(String part) {
        assertThat(String.join("\n", routes())).contains(part);
        return this;
    }
}
