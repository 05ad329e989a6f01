package dev.sluice.presto.translate;

import static com.facebook.presto.common.type.UnknownType.UNKNOWN;

import com.facebook.presto.common.QualifiedObjectName;
import com.facebook.presto.spi.function.FunctionHandle;
import com.facebook.presto.spi.function.FunctionMetadataManager;
import com.facebook.presto.spi.plan.Assignments;
import com.facebook.presto.spi.plan.ProjectNode;
import com.facebook.presto.spi.relation.CallExpression;
import com.facebook.presto.spi.relation.ConstantExpression;
import com.facebook.presto.spi.relation.RowExpression;
import com.facebook.presto.spi.relation.SpecialFormExpression;
import com.facebook.presto.spi.relation.VariableReferenceExpression;
import dev.sluice.client.DeclinedException;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Expressions;
import dev.sluice.protocol.Types;
import java.util.List;

/** Translates the expressions of one plan node, whose variables are the scan's or a projection's. */
public final class ExpressionTranslator {
    private final ScanColumns columns;
    private final FunctionMetadataManager functions;
    private final List<ProjectNode> projections;

    /** @param projections those between the scan and the node, from the scan up */
    public ExpressionTranslator(ScanColumns columns, FunctionMetadataManager functions, List<ProjectNode> projections) {
        this.columns = columns;
        this.functions = functions;
        this.projections = projections;
    }

    /** Empty for a function that is not Presto's own, whatever it is called. */
    public static String builtInName(FunctionMetadataManager functions, FunctionHandle function) {
        QualifiedObjectName name = functions.getFunctionMetadata(function).getName();
        return name.getCatalogName().equals("presto") && name.getSchemaName().equals("default")
                ? name.getObjectName()
                : "";
    }

    public Expression translate(RowExpression node) throws DeclinedException {
        if (ScanColumns.isPath(node)) {
            return path(node);
        }
        if (node instanceof ConstantExpression) {
            return Expressions.literal(
                    node.getType().equals(UNKNOWN) ? Types.BOOLEAN : PrestoTypes.type(node.getType()),
                    PrestoTypes.value(((ConstantExpression) node).getValue(), node.getType()));
        }
        if (node instanceof SpecialFormExpression) {
            return SpecialForms.translate(((SpecialFormExpression) node).getForm(), new Call(node, this));
        }
        return FunctionTable.translate(new Call(node, this));
    }

    String nameOf(RowExpression node) {
        return node instanceof CallExpression
                ? builtInName(functions, ((CallExpression) node).getFunctionHandle())
                : "";
    }

    private Expression path(RowExpression path) throws DeclinedException {
        if (projections.isEmpty()) {
            return columns.at(path);
        }
        int last = projections.size() - 1;
        return new ExpressionTranslator(columns, functions, projections.subList(0, last))
                .translate(defined(path, projections.get(last).getAssignments()));
    }

    private static RowExpression defined(RowExpression path, Assignments assignments) {
        if (path instanceof VariableReferenceExpression) {
            return assignments.get((VariableReferenceExpression) path);
        }
        List<RowExpression> parts = path.getChildren();
        return new SpecialFormExpression(
                SpecialFormExpression.Form.DEREFERENCE,
                path.getType(),
                defined(parts.get(0), assignments),
                parts.get(1));
    }
}
