package dev.sluice.presto.translate;

import static java.util.Objects.requireNonNull;

import com.facebook.presto.common.type.CharType;
import com.facebook.presto.common.type.RowType;
import com.facebook.presto.common.type.Type;
import com.facebook.presto.common.type.VarcharType;
import com.facebook.presto.hive.HiveColumnHandle;
import com.facebook.presto.spi.plan.TableScanNode;
import com.facebook.presto.spi.relation.ConstantExpression;
import com.facebook.presto.spi.relation.RowExpression;
import com.facebook.presto.spi.relation.SpecialFormExpression;
import com.facebook.presto.spi.relation.VariableReferenceExpression;
import dev.sluice.client.DeclinedException;
import dev.sluice.client.expression.Calls;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Expressions;
import dev.sluice.protocol.FragmentBuilder;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.PathStep;
import dev.sluice.protocol.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A scan's columns as a fragment refers to them. What is not in the files is a parameter. */
public final class ScanColumns {
    private final TableScanNode scan;
    private final FragmentBuilder fragment;
    private final List<String> parameters = new ArrayList<>();

    public ScanColumns(TableScanNode scan, FragmentBuilder fragment) {
        this.scan = scan;
        this.fragment = fragment;
    }

    /** Whether all rows of a split have the same value in it. */
    public static boolean isFixedBySplit(HiveColumnHandle column) {
        return column.isPartitionKey()
                || HiveColumnHandle.isPathColumnHandle(column)
                || HiveColumnHandle.isBucketColumnHandle(column)
                || HiveColumnHandle.isFileSizeColumnHandle(column)
                || HiveColumnHandle.isFileModifiedTimeColumnHandle(column);
    }

    /** Whether the expression is a variable, or a field of one at any depth. */
    public static boolean isPath(RowExpression expression) {
        return expression instanceof VariableReferenceExpression
                || (expression instanceof SpecialFormExpression
                        && ((SpecialFormExpression) expression).getForm() == SpecialFormExpression.Form.DEREFERENCE
                        && isPath(expression.getChildren().get(0)));
    }

    /** The names of the columns behind the fragment's parameters. */
    public List<String> parameters() {
        return parameters;
    }

    Expression at(RowExpression path) throws DeclinedException {
        Type type = path.getType();
        List<PathStep> steps = new ArrayList<>();
        RowExpression root = path;
        while (!(root instanceof VariableReferenceExpression)) {
            int position = ((Number) ((ConstantExpression) root.getChildren().get(1)).getValue()).intValue();
            root = root.getChildren().get(0);
            steps.add(
                    0,
                    step(
                            ((RowType) root.getType())
                                    .getFields()
                                    .get(position)
                                    .getName()
                                    .orElse(""),
                            position));
        }
        HiveColumnHandle column =
                (HiveColumnHandle) requireNonNull(scan.getAssignments().get(root));
        if (isFixedBySplit(column)) {
            if (!parameters.contains(column.getName())) {
                parameters.add(column.getName());
            }
            return Expressions.parameter(PrestoTypes.type(type), parameters.indexOf(column.getName()));
        }
        steps.add(0, step(column.getName(), column.getHiveColumnIndex()));
        return bounded(fragment.column(steps, PrestoTypes.type(type)), type);
    }

    /** Presto's readers and casts cut text to its type's length, and hold a CHAR without its padding. */
    static Expression bounded(Expression text, Type type) throws DeclinedException {
        if (type instanceof CharType) {
            return Calls.call(Function.TRIM_RIGHT, Types.STRING, Calls.truncated(text, ((CharType) type).getLength()));
        }
        return type instanceof VarcharType && !((VarcharType) type).isUnbounded()
                ? Calls.truncated(text, ((VarcharType) type).getLength())
                : text;
    }

    private static PathStep step(String name, int position) {
        return PathStep.newBuilder()
                .setName(name.toLowerCase(Locale.ENGLISH))
                .setPosition(position)
                .build();
    }
}
