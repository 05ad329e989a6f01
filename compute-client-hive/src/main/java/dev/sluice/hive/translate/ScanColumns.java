package dev.sluice.hive.translate;

import dev.sluice.client.DeclinedException;
import dev.sluice.hive.version.Getters;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Expressions;
import dev.sluice.protocol.FileFormat;
import dev.sluice.protocol.FragmentBuilder;
import dev.sluice.protocol.PathStep;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.hive.ql.plan.DynamicValue;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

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

    /** The number of the column in Hive's batch, and then that of each field in its struct. */
    int[] place(List<String> path) throws DeclinedException {
        return resolve(path, new ArrayList<>()).stream()
                .mapToInt(PathStep::getPosition)
                .toArray();
    }

    Expression at(List<String> path) throws DeclinedException {
        List<TypeInfo> types = new ArrayList<>();
        List<PathStep> steps = resolve(path, types);
        TypeInfo hiveType = types.get(types.size() - 1);
        Type type = HiveTypes.type(hiveType);
        int partitionColumn = steps.get(0).getPosition() - layout.getDataColumnCount();
        if (partitionColumn >= 0) {
            return Expressions.parameter(type, parameters.addPartitionColumn(partitionColumn));
        }
        Expression stored = fragment.column(steps, type);
        // Hive's Parquet reader leaves a CHAR the padding that another writer gave it.
        return format == FileFormat.PARQUET
                ? Conversions.truncated(stored, hiveType)
                : Conversions.bounded(stored, hiveType);
    }

    Expression joinBound(DynamicValue bound) throws DeclinedException {
        return Expressions.parameter(HiveTypes.type(bound.getTypeInfo()), parameters.addJoinBound(bound));
    }

    /** Also lists the type that each step leads to. */
    private List<PathStep> resolve(List<String> path, List<TypeInfo> types) throws DeclinedException {
        List<PathStep> steps = new ArrayList<>();
        TypeInfo type = TypeInfoFactory.getStructTypeInfo(
                Arrays.asList(layout.getRowColumnNames()), Arrays.asList(layout.getRowColumnTypeInfos()));
        for (String name : path) {
            if (!(type instanceof StructTypeInfo)) {
                throw new DeclinedException(Reason.UNSUPPORTED_TYPE, type.getTypeName());
            }
            List<String> names = Getters.fieldNames((StructTypeInfo) type);
            int position = IntStream.range(0, names.size())
                    .filter(index -> names.get(index).equalsIgnoreCase(name))
                    .findFirst()
                    .getAsInt();
            steps.add(PathStep.newBuilder()
                    .setName(names.get(position))
                    .setPosition(position)
                    .build());
            type = Getters.fieldTypes((StructTypeInfo) type).get(position);
            types.add(type);
        }
        return steps;
    }
}
