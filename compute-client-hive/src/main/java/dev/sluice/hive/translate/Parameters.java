package dev.sluice.hive.translate;

import dev.sluice.client.DeclinedException;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Value;
import dev.sluice.protocol.Values;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.hive.ql.plan.DynamicValue;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.jspecify.annotations.Nullable;

/** Where a fragment's parameters come from. It travels in Hive's plan, so Kryo must be able to copy it. */
public final class Parameters {
    /** Each is a partition column's number, or a {@link DynamicValue}. */
    private final List<Object> sources = new ArrayList<>();

    int addPartitionColumn(int number) {
        return add(number);
    }

    int addJoinBound(DynamicValue bound) {
        return add(bound);
    }

    /** Whether the expression uses a value that only a running task has. */
    public boolean dependsOnJoin(Expression expression) {
        return (expression.hasParameter() && sources.get(expression.getParameter()) instanceof DynamicValue)
                || expression.getArgumentsList().stream().anyMatch(this::dependsOnJoin);
    }

    /** While planning there is no task, and the bounds of joins are NULL. */
    public List<Value> values(VectorizedRowBatchCtx layout, Object[] partition, @Nullable Configuration task)
            throws DeclinedException {
        List<Value> values = new ArrayList<>();
        for (Object source : sources) {
            if (source instanceof Integer) {
                int number = (Integer) source;
                TypeInfo type = layout.getRowColumnTypeInfos()[layout.getDataColumnCount() + number];
                values.add(HiveTypes.value(partition[number], type));
            } else if (task == null) {
                values.add(Values.NULL);
            } else {
                DynamicValue bound = (DynamicValue) source;
                bound.setConf(task);
                values.add(HiveTypes.value(bound.getJavaValue(), bound.getTypeInfo()));
            }
        }
        return values;
    }

    private int add(Object source) {
        if (!sources.contains(source)) {
            sources.add(source);
        }
        return sources.indexOf(source);
    }
}
