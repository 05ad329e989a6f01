package dev.sluice.spark.translate;

import dev.sluice.protocol.Function;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.Add;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Divide;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GreaterThan;
import org.apache.spark.sql.catalyst.expressions.GreaterThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.LessThan;
import org.apache.spark.sql.catalyst.expressions.LessThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.Multiply;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.expressions.Remainder;
import org.apache.spark.sql.catalyst.expressions.Substring;
import org.apache.spark.sql.catalyst.expressions.Subtract;
import org.apache.spark.sql.catalyst.expressions.UnaryMinus;
import org.apache.spark.sql.catalyst.expressions.UnscaledValue;
import org.apache.spark.sql.catalyst.optimizer.NormalizeNaNAndZero;
import org.jspecify.annotations.Nullable;

/**
 * The Spark expressions that are a protocol function of their children. The evaluation mode plays no part: the modes
 * differ only on overflow and zero divisors, where the agent hands the unit back.
 */
final class FunctionTable {
    private static final Map<Class<?>, Function> NEVER_RAISING = new HashMap<>();
    private static final Map<Class<?>, Function> RAISING = new HashMap<>();

    static {
        NEVER_RAISING.put(And.class, Function.AND);
        NEVER_RAISING.put(Or.class, Function.OR);
        NEVER_RAISING.put(Not.class, Function.NOT);
        NEVER_RAISING.put(IsNull.class, Function.IS_NULL);
        NEVER_RAISING.put(EqualTo.class, Function.EQUAL);
        NEVER_RAISING.put(LessThan.class, Function.LESS);
        NEVER_RAISING.put(LessThanOrEqual.class, Function.LESS_OR_EQUAL);
        NEVER_RAISING.put(GreaterThan.class, Function.GREATER);
        NEVER_RAISING.put(GreaterThanOrEqual.class, Function.GREATER_OR_EQUAL);
        NEVER_RAISING.put(In.class, Function.IN);
        NEVER_RAISING.put(UnscaledValue.class, Function.UNSCALED_VALUE);
        NEVER_RAISING.put(NormalizeNaNAndZero.class, Function.NORMALIZE_FLOAT);
        NEVER_RAISING.put(Substring.class, Function.SUBSTRING_CLIPPED);

        RAISING.put(Add.class, Function.ADD);
        RAISING.put(Subtract.class, Function.SUBTRACT);
        RAISING.put(Multiply.class, Function.MULTIPLY);
        RAISING.put(Divide.class, Function.DIVIDE);
        RAISING.put(Remainder.class, Function.REMAINDER);
        RAISING.put(UnaryMinus.class, Function.NEGATE);
        RAISING.put(Cast.class, Function.CAST);
    }

    private FunctionTable() {}

    static @Nullable Function functionOf(Expression expression) {
        return RAISING.getOrDefault(expression.getClass(), NEVER_RAISING.get(expression.getClass()));
    }

    /** For an expression that can be translated: whether Spark might raise an error while evaluating it. */
    static boolean canRaise(Expression expression) {
        return expression.exists(part -> RAISING.containsKey(part.getClass()));
    }
}
