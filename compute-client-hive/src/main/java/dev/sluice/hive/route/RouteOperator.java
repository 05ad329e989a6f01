package dev.sluice.hive.route;

import dev.sluice.hive.version.Getters;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.exec.vector.VectorGroupByOperator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationContext;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedBatchUtil;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.api.OperatorType;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.jspecify.annotations.Nullable;

/**
 * Follows the table scan. What Hive has read itself goes through all of Hive's operators, and what an agent has served
 * jumps over those whose work is done.
 */
public final class RouteOperator extends Operator<RouteDesc> {
    private static final long serialVersionUID = 1;

    /** For Kryo. */
    public RouteOperator() {}

    public RouteOperator(TableScanOperator scan, RouteDesc route) {
        super(scan.getCompilationOpContext());
        route.setStatistics(scan.getStatistics());
        setConf(route);
        setSchema(scan.getSchema());
    }

    public static @Nullable RouteOperator of(MapWork work) {
        for (Operator<?> scan : Getters.roots(work)) {
            for (Operator<?> child : scan.getChildOperators()) {
                if (child instanceof RouteOperator) {
                    return (RouteOperator) child;
                }
            }
        }
        return null;
    }

    public void insertAfter(TableScanOperator scan) {
        getChildOperators().addAll(scan.getChildOperators());
        getParentOperators().add(scan);
        getChildOperators().forEach(child -> child.replaceParent(scan, this));
        scan.setChildOperators(new ArrayList<>(Collections.singletonList(this)));
    }

    @Override
    public String getName() {
        return "SLUICE";
    }

    @Override
    public OperatorType getType() {
        return OperatorType.FORWARD;
    }

    /** Each entry would become one of Tez's counters, whose number is limited. */
    @Override
    public Map<String, Long> getStats() {
        return Collections.emptyMap();
    }

    @Override
    public void process(Object row, int tag) throws HiveException {
        VectorizedRowBatch served = row instanceof RoutedBatch ? ((RoutedBatch) row).served : null;
        if (served == null || conf.skipped == 0) {
            forwardToAll((VectorizedRowBatch) row);
            return;
        }
        Operator<?> last = lastSkipped();
        Operator<?> next = last.getChildOperators().get(0);
        next.process(served, next.getParentOperators().indexOf(last));
        if (next.getDone()) {
            setDone(true);
        }
    }

    /** A batch like those that the skipped aggregate passes on, with the scratch columns that its child needs. */
    public VectorizedRowBatch newAggregateBatch() throws HiveException {
        VectorizationContext output = ((VectorGroupByOperator) lastSkipped()).getOutputVectorizationContext();
        TypeInfo[] types = output.getInitialTypeInfos();
        String[] scratch = output.getScratchColumnTypeNames();
        VectorizedRowBatch batch = new VectorizedRowBatch(types.length + scratch.length);
        for (int column = 0; column < types.length; column++) {
            batch.cols[column] =
                    VectorizedBatchUtil.createColumnVector(types[column], output.getDataTypePhysicalVariation(column));
        }
        for (int column = 0; column < scratch.length; column++) {
            batch.cols[types.length + column] = VectorizedBatchUtil.createColumnVector(
                    scratch[column], output.getScratchDataTypePhysicalVariations()[column]);
        }
        return batch;
    }

    /** Hive's own method for this is another in each version. A branch may change which rows are selected. */
    private void forwardToAll(VectorizedRowBatch batch) throws HiveException {
        int size = batch.size;
        boolean selectedInUse = batch.selectedInUse;
        int[] selection = selectedInUse && childOperatorsArray.length > 1 ? batch.selected.clone() : null;
        boolean allDone = true;
        for (int child = 0; child < childOperatorsArray.length; child++) {
            if (!childOperatorsArray[child].getDone()) {
                childOperatorsArray[child].process(batch, childOperatorsTag[child]);
            }
            allDone &= childOperatorsArray[child].getDone();
            batch.size = size;
            batch.selectedInUse = selectedInUse;
            if (selection != null) {
                System.arraycopy(selection, 0, batch.selected, 0, size);
            }
        }
        if (allDone) {
            setDone(true);
        }
    }

    private Operator<?> lastSkipped() {
        Operator<?> last = this;
        for (int count = 0; count < conf.skipped; count++) {
            last = last.getChildOperators().get(0);
        }
        return last;
    }
}
