package dev.sluice.hive.translate;

import dev.sluice.client.DeclinedException;
import dev.sluice.client.expression.Calls;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Expressions;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Types;
import java.util.List;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDynamicValueDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;

/** Translates the expressions of one operator, whose columns are the scan's or a projection's. */
final class ExpressionTranslator {
    private interface Columns {
        Expression at(List<String> path) throws DeclinedException;
    }

    private final ScanColumns scan;
    private final Columns columns;

    ExpressionTranslator(ScanColumns scan) {
        this(scan, scan::at);
    }

    private ExpressionTranslator(ScanColumns scan, Columns columns) {
        this.scan = scan;
        this.columns = columns;
    }

    /** For the operator that follows these. */
    ExpressionTranslator after(List<Projection> projections) {
        ExpressionTranslator translator = this;
        for (Projection projection : projections) {
            ExpressionTranslator input = translator;
            translator = new ExpressionTranslator(scan, path -> input.projected(projection, path));
        }
        return translator;
    }

    Expression value(ExprNodeDesc node) throws DeclinedException {
        return translate(node, false);
    }

    /** The result is true for the same rows as Hive's filter. For the others it may be false or NULL. */
    Expression condition(ExprNodeDesc node) throws DeclinedException {
        return Conversions.convert(translate(node, true), Types.BOOLEAN);
    }

    private Expression projected(Projection projection, List<String> path) throws DeclinedException {
        ExprNodeDesc source = projection.named(path.get(0));
        if (source == null) {
            throw new DeclinedException(Reason.UNSUPPORTED_EXPRESSION, "a column of another table");
        }
        List<String> passedOn = ColumnPaths.of(source);
        if (passedOn != null) {
            return columns.at(ColumnPaths.join(passedOn, path.subList(1, path.size())));
        }
        Calls.require(path.size() == 1, "a field of a computed struct");
        return value(source);
    }

    private Expression translate(ExprNodeDesc node, boolean selectsRows) throws DeclinedException {
        List<String> path = ColumnPaths.of(node);
        if (path != null) {
            return columns.at(path);
        }
        if (node instanceof ExprNodeConstantDesc) {
            Object value = ((ExprNodeConstantDesc) node).getValue();
            boolean isUntyped = node.getTypeString().equals("void");
            return Expressions.literal(
                    isUntyped ? Types.BOOLEAN : HiveTypes.type(node.getTypeInfo()),
                    HiveTypes.value(value, node.getTypeInfo()));
        }
        if (node instanceof ExprNodeDynamicValueDesc) {
            return scan.joinBound(((ExprNodeDynamicValueDesc) node).getDynamicValue());
        }
        if (node instanceof ExprNodeGenericFuncDesc) {
            ExprNodeGenericFuncDesc call = (ExprNodeGenericFuncDesc) node;
            FunctionTable.Rule rule = FunctionTable.rule(call.getGenericUDF());
            if (rule != null) {
                Expression result = rule.translate(new Call(call, this, selectsRows));
                Calls.require(!computesWithFloat(result), "an operation on FLOAT");
                return result;
            }
        }
        throw new DeclinedException(Reason.UNSUPPORTED_EXPRESSION, "no such function on agents");
    }

    /** Hive holds a FLOAT as a double, and rounds it in some operations only. */
    private static boolean computesWithFloat(Expression call) {
        return call.getArgumentsList().stream()
                .anyMatch(part -> computesWithFloat(part)
                        || call.getType().equals(Types.FLOAT32)
                        || (part.getType().equals(Types.FLOAT32) && call.getFunction() != Function.IS_NULL));
    }
}
