package dev.sluice.hive;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.hive.route.RouteOperator;
import dev.sluice.testing.cases.QueryResult;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.hive.ql.IDriver;
import org.apache.hadoop.hive.ql.exec.tez.TezTask;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.tez.common.counters.TezCounter;

/**
 * A statement's outcome.
 *
 * @param counters the Tez counters of the group Sluice
 * @param routes what the plan that ran says was pushed, for each scan
 */
record Run(QueryResult result, Map<String, Long> counters, List<String> routes) {
    private static final String HANDED_BACK = "handed_back_";

    static Run collect(IDriver driver, List<TezTask> tasks) throws IOException {
        Map<String, Long> counters = new TreeMap<>();
        List<String> routes = new ArrayList<>();
        for (TezTask task : tasks) {
            if (task.getTezCounters() != null) {
                for (TezCounter counter : task.getTezCounters().getGroup("Sluice")) {
                    counters.merge(counter.getName(), counter.getValue(), Long::sum);
                }
            }
            for (BaseWork work : task.getWork().getAllWork()) {
                RouteOperator route = work instanceof MapWork scan ? RouteOperator.of(scan) : null;
                if (route != null) {
                    routes.add(route.getConf().getPushdown());
                }
            }
        }
        List<String> types = driver.getSchema() != null && driver.getSchema().isSetFieldSchemas()
                ? driver.getSchema().getFieldSchemas().stream()
                        .map(field -> field.getType())
                        .toList()
                : List.of();
        List<List<Object>> rows = new ArrayList<>();
        for (List<String> page = new ArrayList<>(); driver.getResults(page); page.clear()) {
            page.forEach(line -> rows.add(parse(line, types)));
        }
        return new Run(new QueryResult(types, rows), counters, routes);
    }

    /** A tab within a value shifts the later ones, in the same way for both runs that are compared. */
    private static List<Object> parse(String line, List<String> types) {
        String[] fields = line.split("\t", types.size());
        List<Object> values = new ArrayList<>();
        for (int column = 0; column < fields.length; column++) {
            boolean isDouble =
                    column < types.size() && types.get(column).equals("double") && fields[column].matches("[-\\d.E]+");
            values.add(isDouble ? (Object) Double.valueOf(fields[column]) : fields[column]);
        }
        return values;
    }

    String text() {
        return result.rows().stream().map(row -> String.valueOf(row.get(0))).collect(joining("\n"));
    }

    long counter(String name) {
        return counters.getOrDefault(name, 0L);
    }

    List<String> handedBack() {
        return counters.keySet().stream()
                .filter(name -> name.startsWith(HANDED_BACK))
                .map(name -> name.substring(HANDED_BACK.length()))
                .toList();
    }

    Run assertSameAs(Run stock, boolean ordered) {
        assertThat(stock.counters).isEmpty();
        assertThat(result.differenceFrom(stock.result, ordered))
                .as("%s", routes)
                .isEmpty();
        return this;
    }

    Run assertServed() {
        assertThat(handedBack()).as("%s", routes).isEmpty();
        assertThat(counter("units_served")).as("%s", routes).isPositive();
        return this;
    }

    Run assertPushed(String part) {
        assertThat(String.join("\n", routes)).contains(part);
        return this;
    }
}
