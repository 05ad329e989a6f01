package dev.sluice.hive.plan;

import static java.util.Objects.requireNonNull;

import dev.sluice.client.DeclinedException;
import dev.sluice.hive.join.KeySource;
import dev.sluice.hive.join.MapJoinKeys;
import dev.sluice.hive.join.SemijoinBloom;
import dev.sluice.hive.route.RouteDesc;
import dev.sluice.hive.translate.Projection;
import dev.sluice.hive.version.HiveVersions;
import dev.sluice.protocol.Reason;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.MapJoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDescUtils;
import org.apache.hadoop.hive.ql.plan.ExprNodeDynamicValueDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.JoinCondDesc;
import org.apache.hadoop.hive.ql.plan.JoinDesc;
import org.apache.hadoop.hive.ql.plan.LimitDesc;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.ql.plan.OperatorDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;
import org.jspecify.annotations.Nullable;

/**
 * Finds the keys by which joins narrow a scan. A filter on one removes only rows that its join would discard, and every
 * operator on the way there treats each row by itself. So an agent may remove any part of those rows.
 */
final class JoinKeys {
    static final class Key {
        /** In the columns of the last of the projections. */
        final ExprNodeDesc expression;

        final List<Projection> before;
        final KeySource source;

        Key(ExprNodeDesc expression, List<Projection> before, KeySource source) {
            this.expression = expression;
            this.before = before;
            this.source = source;
        }

        @Nullable
        String mapJoinColumn() {
            return source instanceof MapJoinKeys ? Projection.scanColumn(expression, before) : null;
        }
    }

    private final Vertex vertex;
    private final boolean takesWholeTables;
    private final RouteDesc route;

    /** A small table that nothing has filtered usually holds every key, so it counts only if asked for. */
    JoinKeys(Vertex vertex, boolean takesWholeTables, RouteDesc route) {
        this.route = route;
        this.vertex = vertex;
        this.takesWholeTables = takesWholeTables;
    }

    /** The nearest to the scan come first. */
    List<Key> of(TableScanOperator scan) {
        return after(scan, Collections.emptyList(), Collections.emptyList());
    }

    /** The way lists which child to take at each operator, from the scan to this one. */
    private List<Key> after(Operator<?> parent, List<Projection> before, List<Integer> way) {
        List<Key> keys = new ArrayList<>();
        for (int child = 0; child < parent.getChildOperators().size(); child++) {
            List<Key> branch = from(parent.getChildOperators().get(child), parent, before, plus(way, child));
            keys = child == 0 ? branch : inEither(keys, branch);
        }
        return keys;
    }

    private List<Key> from(Operator<?> operator, Operator<?> parent, List<Projection> before, List<Integer> way) {
        List<Key> keys = new ArrayList<>();
        OperatorDesc description = operator.getConf();
        if (description instanceof FilterDesc) {
            List<ExprNodeDesc> conjuncts = ExprNodeDescUtils.split(((FilterDesc) description).getPredicate());
            if (areDeterministic(conjuncts)) {
                conjuncts.stream().filter(FilterParts::isBloomTest).forEach(test -> addBloom(test, before, keys));
                keys.addAll(after(operator, before, way));
            }
        } else if (description instanceof SelectDesc) {
            SelectDesc select = (SelectDesc) description;
            if (areDeterministic(select.getColList())) {
                return after(
                        operator, select.isSelStarNoCompute() ? before : plus(before, new Projection(select)), way);
            }
        } else if (operator instanceof MapJoinOperator) {
            MapJoinDesc join = (MapJoinDesc) description;
            if (treatsRowsSeparately(join) && operator.getParentOperators().indexOf(parent) == join.getPosBigTable()) {
                addMapJoin(join, before, way, keys);
                keys.addAll(after(operator, plus(before, new Projection(join)), way));
            }
        }
        return keys;
    }

    /** Where branches share rows, a column gives a filter only if each of them joins on it. */
    private static List<Key> inEither(List<Key> first, List<Key> second) {
        List<Key> keys = new ArrayList<>();
        for (Key key : first) {
            String column = key.mapJoinColumn();
            second.stream()
                    .filter(other -> column != null && column.equals(other.mapJoinColumn()))
                    .findFirst()
                    .ifPresent(other -> keys.add(new Key(
                            key.expression, key.before, ((MapJoinKeys) key.source).or((MapJoinKeys) other.source))));
        }
        return keys;
    }

    private void addBloom(ExprNodeDesc test, List<Projection> before, List<Key> keys) {
        ExprNodeDesc bloom = test.getChildren().get(1);
        ExprNodeDesc key = test.getChildren().get(0);
        // Hive hashes other types by way of their text or its own encodings.
        if (bloom instanceof ExprNodeDynamicValueDesc && key.getTypeString().matches("(tiny|small|big)?int|date")) {
            keys.add(new Key(key, before, new SemijoinBloom(((ExprNodeDynamicValueDesc) bloom).getDynamicValue())));
        } else {
            noteLeftOut(key, before, "a bloom filter of " + key.getTypeString());
        }
    }

    private void addMapJoin(MapJoinDesc join, List<Projection> before, List<Integer> way, List<Key> keys) {
        int kind = join.getConds()[0].getType();
        int big = join.getPosBigTable();
        boolean discardsUnmatched = kind == JoinDesc.INNER_JOIN || kind == JoinDesc.LEFT_SEMI_JOIN;
        if (discardsUnmatched
                && (takesWholeTables
                        || isFiltered(vertex.neighbour(join.getParentToInput().get(1 - big))))) {
            List<ExprNodeDesc> columns = requireNonNull(join.getKeys().get((byte) big));
            for (int column = 0; column < columns.size(); column++) {
                boolean matchesNull = join.getNullSafes() != null && join.getNullSafes()[column];
                ExprNodeDesc key = columns.get(column);
                if (!listsKeys(join)) {
                    noteLeftOut(key, before, "the hash table cannot list its keys");
                } else if (matchesNull || key.getTypeString().startsWith("char")) {
                    // Whether a CHAR is padded in the hash table depends on the operators that it has been through.
                    noteLeftOut(key, before, matchesNull ? "a key that matches NULL" : "a CHAR key");
                } else {
                    keys.add(new Key(key, before, new MapJoinKeys(way, column)));
                }
            }
        }
    }

    private void noteLeftOut(ExprNodeDesc key, List<Projection> before, String cause) {
        route.noteNotPushed(
                new DeclinedException(Reason.UNSUPPORTED_EXPRESSION, cause),
                "join filter on " + Projection.describe(key, before));
    }

    private static <T> List<T> plus(List<T> list, T last) {
        List<T> longer = new ArrayList<>(list);
        longer.add(last);
        return longer;
    }

    /** A hybrid table may have spilled some. */
    private static boolean listsKeys(MapJoinDesc join) {
        return !HiveVersions.IS_HIVE_3 && !join.isHybridHashJoin();
    }

    /** In a full outer join, a missing row would turn its matches into unmatched rows. */
    private static boolean treatsRowsSeparately(MapJoinDesc join) {
        JoinCondDesc[] conditions = join.getConds();
        Map<Byte, List<ExprNodeDesc>> filters = join.getFilters();
        return conditions.length == 1
                && conditions[0].getType() != JoinDesc.FULL_OUTER_JOIN
                && areDeterministic(join.getResidualFilterExprs())
                && areDeterministic(join.getKeys().get((byte) join.getPosBigTable()))
                && areDeterministic(join.getExprs().get((byte) join.getPosBigTable()))
                && (filters == null || filters.values().stream().allMatch(JoinKeys::areDeterministic));
    }

    private boolean isFiltered(@Nullable BaseWork input) {
        // The input of a join with a union has the name of no vertex.
        return input == null
                || input.getAllOperators().stream().map(Operator::getConf).anyMatch(JoinKeys::discardsRows)
                || vertex.graph.getParents(input).stream().anyMatch(this::isFiltered);
    }

    private static boolean discardsRows(OperatorDesc operator) {
        // A condition on partition columns is left only in the scan.
        ExprNodeDesc condition = operator instanceof TableScanDesc
                ? ((TableScanDesc) operator).getFilterExpr()
                : operator instanceof FilterDesc ? ((FilterDesc) operator).getPredicate() : null;
        return operator instanceof LimitDesc
                || (condition != null && FilterParts.discardRows(ExprNodeDescUtils.split(condition)));
    }

    private static boolean areDeterministic(@Nullable Collection<ExprNodeDesc> expressions) {
        return expressions == null || expressions.stream().allMatch(ExprNodeDescUtils::isDeterministic);
    }
}
