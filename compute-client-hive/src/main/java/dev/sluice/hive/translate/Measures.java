package dev.sluice.hive.translate;

import dev.sluice.client.DeclinedException;
import dev.sluice.hive.version.Getters;
import dev.sluice.protocol.Measure;
import dev.sluice.protocol.MeasureKind;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Signatures;
import dev.sluice.protocol.Types;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFCount;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFMax;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFMin;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFSum;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** Hive's partial aggregates. Its optimizer has already turned averages and variances into sums and counts. */
final class Measures {
    private static final Map<Class<?>, MeasureKind> KINDS = new HashMap<>();

    static {
        KINDS.put(GenericUDAFCount.class, MeasureKind.COUNT);
        KINDS.put(GenericUDAFSum.class, MeasureKind.SUM);
        KINDS.put(GenericUDAFMin.class, MeasureKind.MIN);
        KINDS.put(GenericUDAFMax.class, MeasureKind.MAX);
    }

    private Measures() {}

    static Measure translate(AggregationDesc aggregate, ExpressionTranslator input, TypeInfo state)
            throws DeclinedException {
        MeasureKind kind =
                KINDS.get(aggregate.getGenericUDAFEvaluator().getClass().getEnclosingClass());
        List<ExprNodeDesc> parameters = Getters.parameters(aggregate);
        if (kind != null && !aggregate.getDistinct() && parameters.size() <= 1) {
            Measure.Builder measure = Measure.newBuilder().setKind(kind).setType(HiveTypes.type(state));
            if (!parameters.isEmpty()) {
                measure.setArgument(input.value(parameters.get(0)));
            }
            // With a NaN among them, Hive's extreme of floating-point numbers depends on the order of the rows.
            boolean dependsOnOrder = kind != MeasureKind.SUM && Types.isFloating(measure.getType());
            if (!dependsOnOrder && Signatures.accepts(measure.build())) {
                return measure.build();
            }
        }
        throw new DeclinedException(Reason.UNSUPPORTED_AGGREGATE, aggregate.getExprString());
    }
}
