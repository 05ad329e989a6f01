package dev.sluice.presto.plan;

import static java.util.Collections.singletonList;
import static java.util.Objects.requireNonNull;

import com.facebook.presto.hive.HiveColumnHandle;
import com.facebook.presto.hive.HiveTableLayoutHandle;
import com.facebook.presto.spi.ColumnHandle;
import com.facebook.presto.spi.plan.AggregationNode;
import com.facebook.presto.spi.plan.FilterNode;
import com.facebook.presto.spi.plan.LimitNode;
import com.facebook.presto.spi.plan.PlanNode;
import com.facebook.presto.spi.plan.ProjectNode;
import com.facebook.presto.spi.plan.TableScanNode;
import com.facebook.presto.spi.plan.TopNNode;
import com.facebook.presto.spi.relation.RowExpression;
import com.facebook.presto.spi.relation.VariableReferenceExpression;
import dev.sluice.presto.version.PrestoVersion;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A scan, then perhaps a filter, any projections, and perhaps one node that reduces the rows of each split. */
final class ScanChain {
    final PlanNode top;
    final TableScanNode scan;
    final @Nullable FilterNode filter;

    /** From the scan up. */
    final List<ProjectNode> projections;

    /** A partial aggregate, a limit or a top-N. It is the top if there is one. */
    final @Nullable PlanNode reducer;

    private ScanChain(
            PlanNode top,
            TableScanNode scan,
            @Nullable FilterNode filter,
            List<ProjectNode> projections,
            @Nullable PlanNode reducer) {
        this.top = top;
        this.scan = scan;
        this.filter = filter;
        this.projections = projections;
        this.reducer = reducer;
    }

    static @Nullable ScanChain endingAt(PlanNode top) {
        boolean reduces = top instanceof LimitNode
                || (top instanceof TopNNode && ((TopNNode) top).getStep() != TopNNode.Step.FINAL)
                || (top instanceof AggregationNode
                        && ((AggregationNode) top).getStep() == AggregationNode.Step.PARTIAL);
        PlanNode node = reduces ? top.getSources().get(0) : top;
        List<ProjectNode> projections = new ArrayList<>();
        while (node instanceof ProjectNode && ((ProjectNode) node).getLocality() == ProjectNode.Locality.LOCAL) {
            projections.add(0, (ProjectNode) node);
            node = ((ProjectNode) node).getSource();
        }
        FilterNode filter = node instanceof FilterNode ? (FilterNode) node : null;
        node = filter == null ? node : filter.getSource();
        return node instanceof TableScanNode
                ? new ScanChain(top, (TableScanNode) node, filter, projections, reduces ? top : null)
                : null;
    }

    /**
     * False for the scan of a DELETE, which Presto turns into the removal of partitions by its shape, and for system tables,
     * which are not Hive's.
     */
    boolean isOnlyRead() {
        return scan.getTable().getLayout().orElse(null) instanceof HiveTableLayoutHandle
                && !scan.getAssignments().containsValue(HiveColumnHandle.updateRowIdHandle());
    }

    HiveTableLayoutHandle layout() {
        return (HiveTableLayoutHandle) scan.getTable().getLayout().get();
    }

    HiveColumnHandle column(VariableReferenceExpression variable) {
        return (HiveColumnHandle) requireNonNull(scan.getAssignments().get(variable));
    }

    /** What the last projection, if there is one, computes a variable from. */
    RowExpression definition(VariableReferenceExpression variable) {
        return projections.isEmpty()
                ? variable
                : projections.get(projections.size() - 1).getAssignments().get(variable);
    }

    /** The scan's variable that the projections pass on as this one, if there is one. */
    @Nullable
    VariableReferenceExpression scanned(VariableReferenceExpression variable) {
        RowExpression source = origin(variable);
        return source instanceof VariableReferenceExpression ? (VariableReferenceExpression) source : null;
    }

    /** What a variable stands for, through all the projections that only pass it on. */
    RowExpression origin(VariableReferenceExpression variable) {
        RowExpression source = variable;
        for (int index = projections.size() - 1; index >= 0 && source instanceof VariableReferenceExpression; index--) {
            source = projections.get(index).getAssignments().get((VariableReferenceExpression) source);
        }
        return source;
    }

    /** The scan with these columns, and with Sluice's notes where EXPLAIN shows its layout. */
    TableScanNode annotatedScan(List<String> notes, Map<VariableReferenceExpression, ColumnHandle> columns) {
        String description = layout().getLayoutString() + " Sluice{" + String.join("; ", notes) + "}";
        // The rows of a pushed scan say nothing about the table, so Presto must not learn from them.
        boolean isStock = columns.size() == scan.getOutputVariables().size();
        return PrestoVersion.scan(
                scan,
                layout().builder().setLayoutString(description).build(),
                columns,
                isStock ? scan.getStatsEquivalentPlanNode() : Optional.empty());
    }

    Map<VariableReferenceExpression, ColumnHandle> columns() {
        Map<VariableReferenceExpression, ColumnHandle> columns = new LinkedHashMap<>();
        scan.getOutputVariables().forEach(variable -> columns.put(variable, column(variable)));
        return columns;
    }

    /** The same plan but for the notes. */
    PlanNode annotated(List<String> notes) {
        return replace(top, scan, annotatedScan(notes, columns()));
    }

    /** The same plan with one of its nodes replaced. */
    static PlanNode replace(PlanNode top, PlanNode old, PlanNode replacement) {
        return top.getId().equals(old.getId())
                ? replacement
                : top.replaceChildren(singletonList(replace(top.getSources().get(0), old, replacement)));
    }
}
