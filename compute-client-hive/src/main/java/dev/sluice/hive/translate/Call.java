package dev.sluice.hive.translate;

import static java.util.Objects.requireNonNull;

import dev.sluice.client.DeclinedException;
import dev.sluice.client.expression.Calls;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Type;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFTimestamp;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/** One of Hive's function calls, whose arguments are translated when a rule asks for them. */
final class Call {
    private final ExprNodeGenericFuncDesc node;
    private final ExpressionTranslator translator;

    /** Whether only AND and OR lie between this call and a filter, so that NULL and false have the same effect. */
    final boolean selectsRows;

    Call(ExprNodeGenericFuncDesc node, ExpressionTranslator translator, boolean selectsRows) {
        this.node = node;
        this.translator = translator;
        this.selectsRows = selectsRows;
    }

    int size() {
        return node.getChildren().size();
    }

    TypeInfo hiveType() {
        return node.getTypeInfo();
    }

    Type type() throws DeclinedException {
        return HiveTypes.type(hiveType());
    }

    Expression argument(int index) throws DeclinedException {
        return translator.value(node.getChildren().get(index));
    }

    Expression argument(int index, Type type) throws DeclinedException {
        return Conversions.convert(argument(index), type);
    }

    /** An argument that is only compared. A date that Hive makes into a timestamp for that stays a date. */
    Expression comparand(int index) throws DeclinedException {
        ExprNodeDesc child = node.getChildren().get(index);
        boolean widensDate = child instanceof ExprNodeGenericFuncDesc
                && ((ExprNodeGenericFuncDesc) child).getGenericUDF() instanceof GenericUDFTimestamp
                && child.getChildren().get(0).getTypeInfo().equals(TypeInfoFactory.dateTypeInfo);
        return translator.value(widensDate ? child.getChildren().get(0) : child);
    }

    List<Expression> arguments() throws DeclinedException {
        List<Expression> arguments = new ArrayList<>();
        for (int index = 0; index < size(); index++) {
            arguments.add(argument(index));
        }
        return arguments;
    }

    /** The arguments of an AND or OR, which select rows if it does. */
    List<Expression> terms() throws DeclinedException {
        List<Expression> terms = new ArrayList<>();
        for (ExprNodeDesc child : node.getChildren()) {
            terms.add(selectsRows ? translator.condition(child) : translator.value(child));
        }
        return terms;
    }

    /** Hive vectorizes some functions only for constant arguments, and their row-mode forms have other rules. */
    <T> T constant(int index, Class<T> kind) throws DeclinedException {
        ExprNodeDesc child = node.getChildren().get(index);
        Object value = child instanceof ExprNodeConstantDesc ? ((ExprNodeConstantDesc) child).getValue() : null;
        Calls.require(kind.isInstance(value), child.getExprString() + " is no constant");
        return kind.cast(requireNonNull(value));
    }
}
