package dev.sluice.spark.translate;

import static dev.sluice.spark.interop.ScalaCollections.toJava;

import dev.sluice.client.DeclinedException;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Expressions;
import dev.sluice.protocol.FragmentBuilder;
import dev.sluice.protocol.PathStep;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** A scan's output: first the file's columns, then the partition columns, which become the fragment's parameters. */
final class ScanColumns {
    private final FragmentBuilder fragment;
    private final StructType tableColumns;
    private final StructField[] fileColumns;
    private final Map<ExprId, Integer> positions = new HashMap<>();
    private final List<BoundReference> parameters = new ArrayList<>();

    ScanColumns(FileSourceScanExec scan, FragmentBuilder fragment) {
        this.fragment = fragment;
        tableColumns = scan.relation().dataSchema();
        fileColumns = scan.requiredSchema().fields();
        for (Attribute attribute : toJava(scan.output())) {
            positions.put(attribute.exprId(), positions.size());
        }
    }

    /** The source is a column, or a field at any depth of a struct column. */
    Expression reference(org.apache.spark.sql.catalyst.expressions.Expression source, Type type)
            throws DeclinedException {
        List<String> names = new ArrayList<>();
        org.apache.spark.sql.catalyst.expressions.Expression root = source;
        while (root instanceof GetStructField) {
            GetStructField field = (GetStructField) root;
            names.add(0, field.childSchema().fields()[field.ordinal()].name());
            root = field.child();
        }
        Attribute attribute = (Attribute) root;
        Integer position = positions.get(attribute.exprId());
        if (position == null) {
            throw new DeclinedException(Reason.UNSUPPORTED_EXPRESSION, attribute.toString());
        }
        if (position < fileColumns.length) {
            names.add(0, fileColumns[position].name());
            return fragment.column(path(names), type);
        }
        if (!names.isEmpty() || type.getPrecision() > Decimal.MAX_LONG_DIGITS()) {
            throw new DeclinedException(Reason.UNSUPPORTED_TYPE, attribute.toString());
        }
        BoundReference parameter = new BoundReference(position - fileColumns.length, attribute.dataType(), true);
        if (!parameters.contains(parameter)) {
            parameters.add(parameter);
        }
        return Expressions.parameter(type, parameters.indexOf(parameter));
    }

    /** Each is bound to a file's row of partition values. */
    List<BoundReference> parameters() {
        return parameters;
    }

    /** Positions are those in the table's schema, by which Spark reads ORC files without column names. */
    private List<PathStep> path(List<String> names) {
        List<PathStep> path = new ArrayList<>();
        DataType parent = tableColumns;
        for (String name : names) {
            StructType struct = (StructType) parent;
            int position = struct.fieldIndex(name);
            path.add(PathStep.newBuilder().setName(name).setPosition(position).build());
            parent = struct.fields()[position].dataType();
        }
        return path;
    }
}
