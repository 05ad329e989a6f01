package dev.sluice.hive.translate;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.JoinDesc;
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
        int[] smallColumns = join.getValueIndex((byte) (1 - big));
        if (smallColumns != null && join.getConds()[0].getType() == JoinDesc.INNER_JOIN) {
            int firstSmall = join.getTagOrder()[0] == big ? retained.size() : 0;
            for (int index = 0; index < smallColumns.length; index++) {
                // The small table's key is the scan's own, and Hive too takes it from there.
                if (smallColumns[index] >= 0) {
                    columns.put(
                            names.get(firstSmall + index),
                            requireNonNull(join.getKeys().get(big)).get(smallColumns[index]));
                }
            }
        }
    }

    /** The scan's column that the projections pass on as this expression, if there is one. */
    public static @Nullable String scanColumn(@Nullable ExprNodeDesc expression, List<Projection> before) {
        if (!(expression instanceof ExprNodeColumnDesc)) {
            return null;
        }
        String name = ((ExprNodeColumnDesc) expression).getColumn();
        int last = before.size() - 1;
        return last < 0 ? name : scanColumn(before.get(last).named(name), before.subList(0, last));
    }

    /** For EXPLAIN. */
    public static String describe(ExprNodeDesc expression, List<Projection> before) {
        String column = scanColumn(expression, before);
        return column == null ? expression.getExprString() : column;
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
