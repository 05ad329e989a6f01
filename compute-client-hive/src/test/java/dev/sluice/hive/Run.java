package dev.sluice.hive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.cases.QueryResult;
import dev.sluice.testing.hive.Statement;
import java.util.List;
import java.util.Map;

/** A statement's outcome, and what tests assert about it. */
record Run(Statement statement) {
    QueryResult result() {
        return QueryResult.ofTabSeparated(statement.types(), statement.lines());
    }

    Map<String, Long> counters() {
        return statement.counters(Statement.SLUICE_COUNTERS);
    }

    List<String> routes() {
        return statement.routes();
    }

    String text() {
        return String.join("\n", statement.lines());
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
