package dev.sluice.hive.plan;

import dev.sluice.protocol.Limits;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.exec.vector.VectorGroupByOperator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.LimitDesc;
import org.apache.hadoop.hive.ql.plan.OperatorDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.plan.TopNKeyDesc;
import org.jspecify.annotations.Nullable;

/** The operators in line after a table scan: a filter, then projections, up to the first that is neither. */
final class ScanChain {
    /** Whether the line starts with a filter that can be jumped over. */
    final boolean startsWithFilter;

    final List<SelectDesc> projections = new ArrayList<>();

    /** The scan's columns that are used after the filter. */
    final Set<String> usedColumns = new LinkedHashSet<>();

    /** The operator that ends the line, or null if it forks. */
    final @Nullable Operator<?> end;

    /** How many operators lie between the scan and the end. */
    final int length;

    ScanChain(TableScanOperator scan) {
        Operator<?> operator = onlyChild(scan);
        startsWithFilter = operator != null && operator.getConf() instanceof FilterDesc && onlyChild(operator) != null;
        if (operator != null && startsWithFilter) {
            operator = onlyChild(operator);
        }
        int count = startsWithFilter ? 1 : 0;
        for (; operator != null && passOver(operator.getConf()); operator = onlyChild(operator)) {
            count++;
        }
        end = operator;
        length = count;
        if (projections.isEmpty()) {
            usedColumns.addAll(scan.getNeededColumns());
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

    @Nullable
    LimitDesc limit() {
        return end != null && end.getConf() instanceof LimitDesc ? (LimitDesc) end.getConf() : null;
    }

    /** A shuffle that needs only its first rows. Those that count groups or window partitions need more. */
    @Nullable
    ReduceSinkDesc topN() {
        if (end == null || !(end.getConf() instanceof ReduceSinkDesc)) {
            return null;
        }
        ReduceSinkDesc sink = (ReduceSinkDesc) end.getConf();
        boolean countsRows = !sink.isMapGroupBy()
                && !sink.isPTFReduceSink()
                && sink.getPartitionCols().isEmpty();
        return countsRows
                        && sink.getTopN() > 0
                        && sink.getTopN() <= Limits.MAX_TOP_N
                        && !sink.getKeyCols().isEmpty()
                ? sink
                : null;
    }

    /** A top-N key operator only drops rows early that a later operator would drop anyway. */
    private boolean passOver(OperatorDesc operator) {
        if (operator instanceof TopNKeyDesc) {
            use(((TopNKeyDesc) operator).getKeyColumns());
            use(((TopNKeyDesc) operator).getPartitionKeyColumns());
            return true;
        }
        if (operator instanceof SelectDesc && !((SelectDesc) operator).isSelStarNoCompute()) {
            use(((SelectDesc) operator).getColList());
            projections.add((SelectDesc) operator);
        }
        return operator instanceof SelectDesc;
    }

    private void use(@Nullable List<ExprNodeDesc> expressions) {
        if (expressions != null && projections.isEmpty()) {
            expressions.stream()
                    .map(ExprNodeDesc::getCols)
                    .filter(Objects::nonNull)
                    .forEach(usedColumns::addAll);
        }
    }

    private static @Nullable Operator<?> onlyChild(Operator<?> operator) {
        return operator.getChildOperators().size() == 1
                ? operator.getChildOperators().get(0)
                : null;
    }
}
