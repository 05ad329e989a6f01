package dev.sluice.testing.hive;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.hive.ql.IDriver;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.tez.TezTask;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.tez.common.counters.CounterGroup;

/** A statement that has run. */
public final class Statement implements Serializable {
    public static final String SLUICE_COUNTERS = "Sluice";

    private static final long serialVersionUID = 1;
    private static final String HANDED_BACK = "handed_back_";

    private final List<String> types = new ArrayList<>();
    private final List<String> lines = new ArrayList<>();
    private final List<String> routes = new ArrayList<>();
    private final Map<String, Map<String, Long>> counters = new HashMap<>();

    Statement(IDriver driver, List<TezTask> tasks) throws IOException {
        if (driver.getSchema() != null && driver.getSchema().isSetFieldSchemas()) {
            driver.getSchema().getFieldSchemas().forEach(column -> types.add(column.getType()));
        }
        for (List<String> page = new ArrayList<>(); driver.getResults(page); page.clear()) {
            lines.addAll(page);
        }
        for (TezTask task : tasks) {
            task.getWork().getAllWork().forEach(this::addRoutes);
            if (task.getTezCounters() != null) {
                task.getTezCounters().forEach(this::addCounters);
            }
        }
    }

    public List<String> types() {
        return types;
    }

    /** The rows as Hive prints them, with tabs between values. */
    public List<String> lines() {
        return lines;
    }

    /** What the plan that ran says was pushed, for each scan. */
    public List<String> routes() {
        return routes;
    }

    /** One group of Tez's counters, summed over the statement's graphs. */
    public Map<String, Long> counters(String group) {
        return counters.getOrDefault(group, Collections.emptyMap());
    }

    public int counterCount() {
        return counters.values().stream().mapToInt(Map::size).sum();
    }

    /** By reason. */
    public Map<String, Long> unitsHandedBack() {
        Map<String, Long> units = new TreeMap<>();
        counters(SLUICE_COUNTERS).forEach((name, count) -> {
            if (name.startsWith(HANDED_BACK)) {
                units.put(name.substring(HANDED_BACK.length()), count);
            }
        });
        return units;
    }

    private void addRoutes(BaseWork vertex) {
        for (Operator<?> operator : vertex.getAllOperators()) {
            if (operator.getName().equals("SLUICE")) {
                routes.add(operator.getConf().toString());
            }
        }
    }

    private void addCounters(CounterGroup group) {
        Map<String, Long> sums = counters.computeIfAbsent(group.getName(), name -> new TreeMap<>());
        group.forEach(counter -> sums.merge(counter.getName(), counter.getValue(), Long::sum));
    }
}
