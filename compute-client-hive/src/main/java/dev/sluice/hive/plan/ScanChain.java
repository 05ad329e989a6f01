package dev.sluice.hive.plan;

import static java.util.stream.Collectors.toList;

import dev.sluice.hive.translate.ColumnPaths;
import dev.sluice.hive.translate.Projection;
import dev.sluice.hive.version.Getters;
import dev.sluice.hive.version.HiveVersions;
import dev.sluice.protocol.Limits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.exec.vector.VectorGroupByOperator;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.LimitDesc;
import org.apache.hadoop.hive.ql.plan.OperatorDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.ReduceWork;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.plan.TopNKeyDesc;
import org.jspecify.annotations.Nullable;

/** The operators in line after a table scan: a filter, then projections, up to the first that is neither. */
final class ScanChain {
    /** Whether the line starts with a filter that can be jumped over. */
    final boolean startsWithFilter;

    final List<Projection> projections = new ArrayList<>();

    /** The scan's columns, or fields of them, that are used after the filter. */
    final Set<List<String>> usedColumns = new LinkedHashSet<>();

    /** Those that the filter uses. */
    final Set<List<String>> filteredColumns = new LinkedHashSet<>();

    /** The operator that ends the line, or null if it forks. */
    final @Nullable Operator<?> end;

    /** How many operators lie between the scan and the end. */
    final int length;

    ScanChain(TableScanOperator scan) {
        Operator<?> operator = onlyChild(scan);
        startsWithFilter = operator != null && operator.getConf() instanceof FilterDesc && onlyChild(operator) != null;
        if (operator != null && startsWithFilter) {
            ColumnPaths.collect(((FilterDesc) operator.getConf()).getPredicate(), filteredColumns);
            operator = onlyChild(operator);
        }
        int count = startsWithFilter ? 1 : 0;
        for (; operator != null && passOver(operator.getConf()); operator = onlyChild(operator)) {
            count++;
        }
        end = operator;
        length = count;
        if (projections.isEmpty()) {
            usedColumns.addAll(neededColumns(scan));
        }
    }

    /** An aggregate whose groups are merged after a shuffle, so that a key may come out any number of times. */
    @Nullable
    VectorGroupByOperator partialAggregate() {
        if (!(end instanceof VectorGroupByOperator)) {
            return null;
        }
        VectorGroupByOperator aggregate = (VectorGroupByOperator) end;
        Operator<?> next = onlyChild(aggregate);
        boolean isShuffled = next != null && next.getConf() instanceof ReduceSinkDesc;
        return isShuffled && aggregate.getConf().getMode() == GroupByDesc.Mode.HASH ? aggregate : null;
    }

    /** How many rows the limit at the end lets through, or zero. */
    long limit() {
        return rowsTaken(end);
    }

    @Nullable
    ReduceSinkDesc sink() {
        return end != null && end.getConf() instanceof ReduceSinkDesc ? (ReduceSinkDesc) end.getConf() : null;
    }

    /**
     * How many rows are taken from the shuffle at the end, in the order of its keys, or zero. Only the reducer tells. Hive
     * moves the shuffle's own bound to a top-N key operator, which counts distinct keys and also precedes groups.
     */
    long topN(Vertex vertex) {
        ReduceSinkDesc sink = sink();
        if (sink == null || Getters.keys(sink).isEmpty() || sink.getNumReducers() != 1) {
            return 0;
        }
        BaseWork reader = vertex.neighbour(sink.getOutputName());
        Operator<?> operator = reader instanceof ReduceWork ? ((ReduceWork) reader).getReducer() : null;
        while (operator != null && operator.getConf() instanceof SelectDesc) {
            operator = onlyChild(operator);
        }
        long rows = rowsTaken(operator);
        return rows <= Limits.MAX_TOP_N ? rows : 0;
    }

    private static long rowsTaken(@Nullable Operator<?> operator) {
        if (operator == null || !(operator.getConf() instanceof LimitDesc)) {
            return 0;
        }
        LimitDesc limit = (LimitDesc) operator.getConf();
        // Hive writes an OFFSET without a LIMIT as a negative limit.
        return limit.getLimit() <= 0
                ? 0
                : (long) limit.getLimit() + (limit.getOffset() == null ? 0 : limit.getOffset());
    }

    /** A top-N key operator only drops rows early that a later operator would drop anyway. */
    private boolean passOver(OperatorDesc operator) {
        if (!HiveVersions.IS_HIVE_3 && operator instanceof TopNKeyDesc) {
            use(((TopNKeyDesc) operator).getKeyColumns());
            use(((TopNKeyDesc) operator).getPartitionKeyColumns());
            return true;
        }
        if (operator instanceof SelectDesc && !((SelectDesc) operator).isSelStarNoCompute()) {
            use(((SelectDesc) operator).getColList());
            projections.add(new Projection((SelectDesc) operator));
        }
        return operator instanceof SelectDesc;
    }

    private void use(@Nullable List<ExprNodeDesc> expressions) {
        if (expressions != null && projections.isEmpty()) {
            expressions.forEach(expression -> ColumnPaths.collect(expression, usedColumns));
        }
    }

    private static List<List<String>> neededColumns(TableScanOperator scan) {
        return scan.getNeededColumns().stream().map(Collections::singletonList).collect(toList());
    }

    static @Nullable Operator<?> onlyChild(Operator<?> operator) {
        return operator.getChildOperators().size() == 1
                ? operator.getChildOperators().get(0)
                : null;
    }
}
