package dev.sluice.spark.translate;

import static dev.sluice.spark.interop.ScalaCollections.toJava;

import dev.sluice.client.DeclinedException;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Expressions;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Signatures;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.Values;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.spark.sql.catalyst.expressions.Literal;

/** One Spark expression in the course of translation: its children in the protocol's terms, and ways to combine them. */
final class Call {
    final org.apache.spark.sql.catalyst.expressions.Expression source;
    private final ExpressionTranslator translator;

    Call(org.apache.spark.sql.catalyst.expressions.Expression source, ExpressionTranslator translator) {
        this.source = source;
        this.translator = translator;
    }

    static Expression integer(int value) {
        return Expressions.literal(Types.INT32, Values.ofInteger(value));
    }

    static Expression text(String value) {
        return Expressions.literal(Types.STRING, Values.ofText(value.getBytes(StandardCharsets.UTF_8)));
    }

    Type type() throws DeclinedException {
        return SparkTypes.type(source.dataType());
    }

    int childCount() {
        return source.children().size();
    }

    Call child(int index) {
        return new Call(source.children().apply(index), translator);
    }

    Expression translate() throws DeclinedException {
        return translator.convert(source);
    }

    Expression argument(int index) throws DeclinedException {
        return child(index).translate();
    }

    List<Expression> arguments() throws DeclinedException {
        List<Expression> arguments = new ArrayList<>();
        for (org.apache.spark.sql.catalyst.expressions.Expression child : toJava(source.children())) {
            arguments.add(translator.convert(child));
        }
        return arguments;
    }

    /** Declines unless the child is a literal of this class. A subquery is not, since planning must see the value. */
    <T> T literal(int index, Class<T> valueClass) throws DeclinedException {
        Object child = child(index).source;
        Object value = child instanceof Literal ? ((Literal) child).value() : null;
        if (!valueClass.isInstance(value)) {
            throw declined();
        }
        return Objects.requireNonNull(valueClass.cast(value));
    }

    /** The function of the children as they are. */
    Expression as(Function function) throws DeclinedException {
        return as(function, arguments());
    }

    Expression as(Function function, Expression... arguments) throws DeclinedException {
        return as(function, Arrays.asList(arguments));
    }

    /** The result has the Spark expression's type. Declines if the protocol has no such signature. */
    Expression as(Function function, List<Expression> arguments) throws DeclinedException {
        Expression call = Expressions.call(function, type(), arguments);
        require(Signatures.accepts(call));
        return call;
    }

    void require(boolean condition) throws DeclinedException {
        if (!condition) {
            throw declined();
        }
    }

    DeclinedException declined() {
        return new DeclinedException(Reason.UNSUPPORTED_EXPRESSION, source.prettyName());
    }
}
