package dev.sluice.spark.translate;

import static dev.sluice.spark.interop.ScalaCollections.toJava;

import dev.sluice.client.DeclinedException;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Expressions;
import dev.sluice.protocol.FragmentBuilder;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.StructField;

/** A scan's output: first the file's columns, then the partition columns, which become the fragment's parameters. */
final class ScanColumns {
    private final FragmentBuilder fragment;
    private final StructField[] fileColumns;
    private final Map<ExprId, Integer> positions = new HashMap<>();
    private final List<BoundReference> parameters = new ArrayList<>();

    ScanColumns(FileSourceScanExec scan, FragmentBuilder fragment) {
        this.fragment = fragment;
        fileColumns = scan.requiredSchema().fields();
        for (Attribute attribute : toJava(scan.output())) {
            positions.put(attribute.exprId(), positions.size());
        }
    }

    Expression reference(Attribute attribute, Type type) throws DeclinedException {
        Integer position = positions.get(attribute.exprId());
        if (position == null) {
            throw new DeclinedException(Reason.UNSUPPORTED_EXPRESSION, attribute.toString());
        }
        if (position < fileColumns.length) {
            return fragment.column(fileColumns[position].name(), type);
        }
        if (type.getPrecision() > Decimal.MAX_LONG_DIGITS()) {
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
}
