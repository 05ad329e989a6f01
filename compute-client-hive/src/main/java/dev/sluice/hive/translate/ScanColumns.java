package dev.sluice.hive.translate;

import dev.sluice.client.DeclinedException;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Expressions;
import dev.sluice.protocol.FileFormat;
import dev.sluice.protocol.FragmentBuilder;
import dev.sluice.protocol.PathStep;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;
import java.util.Arrays;
import java.util.Collections;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.hive.ql.plan.DynamicValue;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** A scan's columns as a fragment refers to them. What is not in the files is a parameter. */
final class ScanColumns {
    private final VectorizedRowBatchCtx layout;
    private final FileFormat format;
    private final FragmentBuilder fragment;
    final Parameters parameters = new Parameters();

    ScanColumns(VectorizedRowBatchCtx layout, FileFormat format, FragmentBuilder fragment) {
        this.layout = layout;
        this.format = format;
        this.fragment = fragment;
    }

    int position(String name) {
        return Arrays.asList(layout.getRowColumnNames()).indexOf(name);
    }

    boolean isStored(int position) {
        return position < layout.getDataColumnCount();
    }

    Expression named(String name) throws DeclinedException {
        int position = position(name);
        TypeInfo hiveType = layout.getRowColumnTypeInfos()[position];
        Type type = HiveTypes.type(hiveType);
        if (!isStored(position)) {
            return Expressions.parameter(type, parameters.addPartitionColumn(position - layout.getDataColumnCount()));
        }
        if (format == FileFormat.PARQUET && type.equals(Types.LOCAL_TIMESTAMP)) {
            // Hive converts these from a zone that depends on the writer and on several settings.
            throw new DeclinedException(Reason.UNSUPPORTED_TYPE, "timestamp in Parquet");
        }
        PathStep step =
                PathStep.newBuilder().setName(name).setPosition(position).build();
        Expression stored = fragment.column(Collections.singletonList(step), type);
        // Hive's Parquet reader leaves a CHAR the padding that another writer gave it.
        return format == FileFormat.PARQUET ? Calls.truncated(stored, hiveType) : Calls.bounded(stored, hiveType);
    }

    Expression joinBound(DynamicValue bound) throws DeclinedException {
        return Expressions.parameter(HiveTypes.type(bound.getTypeInfo()), parameters.addJoinBound(bound));
    }
}
