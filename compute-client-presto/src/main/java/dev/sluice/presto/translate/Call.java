package dev.sluice.presto.translate;

import static java.util.Objects.requireNonNull;

import com.facebook.presto.spi.relation.ConstantExpression;
import com.facebook.presto.spi.relation.RowExpression;
import com.facebook.presto.spi.relation.SpecialFormExpression;
import dev.sluice.client.DeclinedException;
import dev.sluice.client.expression.Calls;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Type;
import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import java.util.ArrayList;
import java.util.List;

/** One of Presto's function calls or special forms, whose arguments are translated when a rule asks for them. */
final class Call {
    private final RowExpression node;
    private final ExpressionTranslator translator;

    Call(RowExpression node, ExpressionTranslator translator) {
        this.node = node;
        this.translator = translator;
    }

    /** Empty unless this calls one of Presto's own functions. */
    String name() {
        return translator.nameOf(node);
    }

    int size() {
        return node.getChildren().size();
    }

    com.facebook.presto.common.type.Type prestoType() {
        return node.getType();
    }

    Type type() throws DeclinedException {
        return PrestoTypes.type(node.getType());
    }

    boolean is(SpecialFormExpression.Form form) {
        return node instanceof SpecialFormExpression && ((SpecialFormExpression) node).getForm() == form;
    }

    /** An argument, for a rule that looks into it. */
    Call inner(int index) {
        return new Call(node.getChildren().get(index), translator);
    }

    Expression argument(int index) throws DeclinedException {
        return translator.translate(node.getChildren().get(index));
    }

    /** Presto writes no cast where only a decimal's precision grows, or for a NULL. */
    Expression argument(int index, Type type) throws DeclinedException {
        return Casts.convert(argument(index), type);
    }

    List<Expression> arguments() throws DeclinedException {
        List<Expression> arguments = new ArrayList<>();
        for (int index = 0; index < size(); index++) {
            arguments.add(argument(index));
        }
        return arguments;
    }

    /** Whether an argument is that constant. */
    boolean has(int index, Object value) {
        RowExpression argument = node.getChildren().get(index);
        return argument instanceof ConstantExpression && value.equals(((ConstantExpression) argument).getValue());
    }

    long number(int index) throws DeclinedException {
        return constant(index, Long.class);
    }

    String text(int index) throws DeclinedException {
        Slice bytes = constant(index, Slice.class);
        String text = bytes.toStringUtf8();
        Calls.require(Slices.utf8Slice(text).equals(bytes), "a constant that is not UTF-8");
        return text;
    }

    private <T> T constant(int index, Class<T> kind) throws DeclinedException {
        RowExpression argument = node.getChildren().get(index);
        Object value = argument instanceof ConstantExpression ? ((ConstantExpression) argument).getValue() : null;
        Calls.require(kind.isInstance(value), "an argument of " + name() + " that is no constant");
        return kind.cast(requireNonNull(value));
    }
}
