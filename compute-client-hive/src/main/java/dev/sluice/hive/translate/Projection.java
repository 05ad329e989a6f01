package dev.sluice.hive.translate;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.jspecify.annotations.Nullable;

/** The columns that an operator computes from the row which came to it from the scan. */
public final class Projection {
    private final Map<String, ExprNodeDesc> columns = new LinkedHashMap<>();

    public Projection(SelectDesc select) {
        for (int index = 0; index < select.getColList().size(); index++) {
            columns.put(
                    select.getOutputColumnNames().get(index),
                    select.getColList().get(index));
        }
    }

    /** Of a join with two inputs, whose output has the columns of one and then those of the other. */
    public Projection(MapJoinDesc join) {
        byte big = (byte) join.getPosBigTable();
        List<Integer> retained = requireNonNull(join.getRetainList().get(big));
        List<String> names = join.getOutputColumnNames();
        int first = join.getTagOrder()[0] == big ? 0 : names.size() - retained.size();
        for (int index = 0; index < retained.size(); index++) {
            columns.put(
                    names.get(first + index),
                    requireNonNull(join.getExprs().get(big)).get(retained.get(index)));
        }
    }

    /** For EXPLAIN. A column that the projections only pass on gets the name that it has in the table. */
    public static String describe(ExprNodeDesc expression, List<Projection> before) {
        if (before.isEmpty() || !(expression instanceof ExprNodeColumnDesc)) {
            return expression.getExprString();
        }
        int last = before.size() - 1;
        ExprNodeDesc source = before.get(last).named(((ExprNodeColumnDesc) expression).getColumn());
        return source == null ? expression.getExprString() : describe(source, before.subList(0, last));
    }

    public Collection<ExprNodeDesc> expressions() {
        return columns.values();
    }

    /** Null for a column that comes from another input. */
    @Nullable
    ExprNodeDesc named(String name) {
        return columns.get(name);
    }
}
