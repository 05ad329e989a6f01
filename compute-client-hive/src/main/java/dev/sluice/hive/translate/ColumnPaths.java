package dev.sluice.hive.translate;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeFieldDesc;
import org.jspecify.annotations.Nullable;

/** A path is a column's name, and then the name of a field for each struct that is entered. */
public final class ColumnPaths {
    private ColumnPaths() {}

    /** Null if the expression does more than name a column or a field. */
    public static @Nullable List<String> of(ExprNodeDesc node) {
        if (node instanceof ExprNodeColumnDesc) {
            return Collections.singletonList(((ExprNodeColumnDesc) node).getColumn());
        }
        List<String> struct = node instanceof ExprNodeFieldDesc ? of(((ExprNodeFieldDesc) node).getDesc()) : null;
        return struct == null
                ? null
                : join(struct, Collections.singletonList(((ExprNodeFieldDesc) node).getFieldName()));
    }

    /** Adds every path that the expression uses. */
    public static void collect(ExprNodeDesc node, Set<List<String>> paths) {
        List<String> path = of(node);
        if (path != null) {
            paths.add(path);
        } else if (node.getChildren() != null) {
            node.getChildren().forEach(child -> collect(child, paths));
        }
    }

    static List<String> join(List<String> outer, List<String> inner) {
        List<String> path = new ArrayList<>(outer);
        path.addAll(inner);
        return path;
    }
}
