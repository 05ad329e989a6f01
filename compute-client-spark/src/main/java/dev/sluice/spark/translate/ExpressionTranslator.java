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
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.InSet;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.KnownFloatingPointNormalized;
import org.apache.spark.sql.catalyst.expressions.KnownNotNull;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.execution.ScalarSubquery;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** Turns Spark expressions over a scan's output into the protocol's. */
final class ExpressionTranslator {
    private final ScanColumns columns;
    private final boolean subqueriesFinished;

    /** Until subqueries have finished, each stands in as a NULL of its type, which tells whether it can be pushed. */
    ExpressionTranslator(ScanColumns columns, boolean subqueriesFinished) {
        this.columns = columns;
        this.subqueriesFinished = subqueriesFinished;
    }

    Expression translate(org.apache.spark.sql.catalyst.expressions.Expression source) throws DeclinedException {
        if (!source.deterministic()) {
            throw new DeclinedException(Reason.NONDETERMINISTIC, source.toString());
        }
        Expression translated = convert(source);
        // One level is kept free for the cast that an average puts around its argument.
        if (Expressions.depth(translated) >= Expressions.MAX_DEPTH) {
            throw new DeclinedException(Reason.UNSUPPORTED_EXPRESSION, "nested too deeply");
        }
        return translated;
    }

    private Expression convert(org.apache.spark.sql.catalyst.expressions.Expression source) throws DeclinedException {
        if (source instanceof Alias
                || source instanceof KnownNotNull
                || source instanceof KnownFloatingPointNormalized) {
            return convert(source.children().head());
        }
        Type type = SparkTypes.type(source.dataType());
        if (source instanceof Attribute) {
            return columns.reference((Attribute) source, type);
        }
        if (source instanceof Literal || (subqueriesFinished && isSubqueryResult(source))) {
            return literal(source.eval(InternalRow.empty()), source.dataType());
        }
        if (isSubqueryResult(source)) {
            return Expressions.literal(type, Values.NULL);
        }
        if (source instanceof IsNotNull) {
            Expression isNull = Expressions.call(Function.IS_NULL, type, convert(((IsNotNull) source).child()));
            return Expressions.call(Function.NOT, type, isNull);
        }
        if (source instanceof InSet) {
            return inSet((InSet) source);
        }
        Function function = FunctionTable.functionOf(source);
        if (function == null) {
            throw new DeclinedException(Reason.UNSUPPORTED_EXPRESSION, source.prettyName());
        }
        List<Expression> arguments = new ArrayList<>();
        addArguments(source, function == Function.AND || function == Function.OR, arguments);
        if (function == Function.CAST && arguments.get(0).getType().equals(type)) {
            return arguments.get(0);
        }
        return call(function, type, arguments, source.prettyName());
    }

    /** Flattening keeps a long chain of ANDs or ORs within the protocol's depth. */
    private void addArguments(
            org.apache.spark.sql.catalyst.expressions.Expression call, boolean flatten, List<Expression> arguments)
            throws DeclinedException {
        for (org.apache.spark.sql.catalyst.expressions.Expression child : toJava(call.children())) {
            if (flatten && child.getClass() == call.getClass()) {
                addArguments(child, true, arguments);
            } else {
                arguments.add(convert(child));
            }
        }
    }

    private Expression inSet(InSet source) throws DeclinedException {
        Expression needle = convert(source.child());
        if (Types.isFloating(needle.getType())) {
            // Spark looks these up in a hash set, whose equality is not that of its comparisons.
            throw new DeclinedException(Reason.UNSUPPORTED_EXPRESSION, source.prettyName());
        }
        List<Expression> arguments = new ArrayList<>(Collections.singletonList(needle));
        for (Object element : toJava(source.hset())) {
            arguments.add(literal(element, source.child().dataType()));
        }
        return call(Function.IN, Types.BOOLEAN, arguments, source.prettyName());
    }

    private static Expression call(Function function, Type type, List<Expression> arguments, String name)
            throws DeclinedException {
        Expression call = Expressions.call(function, type, arguments);
        if (!Signatures.accepts(call)) {
            throw new DeclinedException(Reason.UNSUPPORTED_EXPRESSION, name);
        }
        return call;
    }

    private static Expression literal(@Nullable Object value, DataType type) throws DeclinedException {
        try {
            return Expressions.literal(SparkTypes.type(type), SparkTypes.value(value, type));
        } catch (ArithmeticException e) {
            throw new DeclinedException(Reason.UNSUPPORTED_EXPRESSION, "a decimal literal beyond 64 bits", e);
        }
    }

    /** Spark merges similar subqueries into one that returns a struct. */
    private static boolean isSubqueryResult(org.apache.spark.sql.catalyst.expressions.Expression source) {
        return source instanceof ScalarSubquery
                || (source instanceof GetStructField && isSubqueryResult(((GetStructField) source).child()));
    }
}
