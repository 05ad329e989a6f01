package dev.sluice.hive.plan;

import static java.util.Objects.requireNonNull;

import dev.sluice.hive.join.KeySource;
import dev.sluice.hive.join.MapJoinKeys;
import dev.sluice.hive.join.SemijoinBloom;
import dev.sluice.hive.translate.Projection;
import java.util.ArrayList;
import java.util.Collection;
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
            this.before = new ArrayList<>(before);
            this.source = source;
        }
    }

    /** The nearest to the scan come first. */
    final List<Key> found = new ArrayList<>();

    private final Vertex vertex;
    private final boolean takesWholeTables;
    private final List<Projection> before = new ArrayList<>();

    /** A small table that nothing has filtered usually holds every key, so it counts only if asked for. */
    JoinKeys(Vertex vertex, TableScanOperator scan, boolean takesWholeTables) {
        this.vertex = vertex;
        this.takesWholeTables = takesWholeTables;
        Operator<?> previous = scan;
        Operator<?> operator = ScanChain.onlyChild(scan);
        for (int distance = 1; operator != null && passOver(operator, previous, distance); distance++) {
            previous = operator;
            operator = ScanChain.onlyChild(operator);
        }
    }

    private boolean passOver(Operator<?> operator, Operator<?> previous, int distance) {
        OperatorDesc description = operator.getConf();
        if (description instanceof FilterDesc) {
            List<ExprNodeDesc> conjuncts = ExprNodeDescUtils.split(((FilterDesc) description).getPredicate());
            if (!areDeterministic(conjuncts)) {
                return false;
            }
            conjuncts.stream().filter(FilterParts::isBloomTest).forEach(this::addBloom);
            return true;
        }
        if (description instanceof SelectDesc) {
            SelectDesc select = (SelectDesc) description;
            if (select.isSelStarNoCompute()) {
                return true;
            }
            before.add(new Projection(select));
            return areDeterministic(select.getColList());
        }
        if (!(operator instanceof MapJoinOperator)) {
            return false;
        }
        MapJoinDesc join = (MapJoinDesc) description;
        if (!treatsRowsSeparately(join) || operator.getParentOperators().indexOf(previous) != join.getPosBigTable()) {
            return false;
        }
        addMapJoin(join, distance);
        before.add(new Projection(join));
        return true;
    }

    private void addBloom(ExprNodeDesc test) {
        ExprNodeDesc bloom = test.getChildren().get(1);
        ExprNodeDesc key = test.getChildren().get(0);
        // Hive hashes other types by way of their text or its own encodings.
        if (bloom instanceof ExprNodeDynamicValueDesc && key.getTypeString().matches("(tiny|small|big)?int|date")) {
            found.add(new Key(key, before, new SemijoinBloom(((ExprNodeDynamicValueDesc) bloom).getDynamicValue())));
        }
    }

    private void addMapJoin(MapJoinDesc join, int distance) {
        int kind = join.getConds()[0].getType();
        int big = join.getPosBigTable();
        boolean discardsUnmatched = kind == JoinDesc.INNER_JOIN || kind == JoinDesc.LEFT_SEMI_JOIN;
        if (discardsUnmatched
                && (takesWholeTables
                        || isFiltered(vertex.neighbour(join.getParentToInput().get(1 - big))))) {
            List<ExprNodeDesc> keys = requireNonNull(join.getKeys().get((byte) big));
            for (int column = 0; column < keys.size(); column++) {
                boolean matchesNull = join.getNullSafes() != null && join.getNullSafes()[column];
                // Whether a CHAR is padded in the hash table depends on the operators that it has been through.
                if (!matchesNull && !keys.get(column).getTypeString().startsWith("char")) {
                    found.add(new Key(keys.get(column), before, new MapJoinKeys(distance, column)));
                }
            }
        }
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
