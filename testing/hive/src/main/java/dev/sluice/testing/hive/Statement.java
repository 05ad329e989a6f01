package dev.sluice.testing.hive;

import dev.sluice.testing.cases.QueryResult;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.ql.IDriver;
import org.apache.hadoop.hive.ql.exec.tez.TezTask;
import org.apache.tez.common.counters.TezCounter;
import org.jspecify.annotations.Nullable;

/** A statement that has run. Its values are text as Hive prints it, except for doubles. */
public record Statement(QueryResult result, List<TezTask> tasks) {
    public static final String SLUICE_COUNTERS = "Sluice";
    private static final String HANDED_BACK = "handed_back_";

    static Statement collect(IDriver driver, List<TezTask> tasks) throws IOException {
        List<String> types = driver.getSchema() != null && driver.getSchema().isSetFieldSchemas()
                ? driver.getSchema().getFieldSchemas().stream()
                        .map(FieldSchema::getType)
                        .toList()
                : List.of();
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (List<String> page = new ArrayList<>(); driver.getResults(page); page.clear()) {
            page.forEach(line -> rows.add(parse(line, types)));
        }
        return new Statement(new QueryResult(types, rows), tasks);
    }

    /** One group of Tez's counters, summed over the statement's graphs. */
    public Map<String, Long> counters(String group) {
        Map<String, Long> counters = new TreeMap<>();
        for (TezTask task : tasks) {
            if (task.getTezCounters() != null) {
                for (TezCounter counter : task.getTezCounters().getGroup(group)) {
                    counters.merge(counter.getName(), counter.getValue(), Long::sum);
                }
            }
        }
        return counters;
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

    /** A tab within a value shifts the later ones, in the same way for both runs that are compared. */
    private static List<@Nullable Object> parse(String line, List<String> types) {
        String[] fields = line.split("\t", types.size());
        List<@Nullable Object> values = new ArrayList<>();
        for (int column = 0; column < fields.length; column++) {
            boolean isDouble =
                    column < types.size() && types.get(column).equals("double") && fields[column].matches("[-\\d.E]+");
            values.add(isDouble ? (Object) Double.valueOf(fields[column]) : fields[column]);
        }
        return values;
    }
}
