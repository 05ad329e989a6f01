package dev.sluice.hive.translate;

import dev.sluice.client.DeclinedException;
import dev.sluice.client.expression.Calls;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Expressions;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.Values;
import org.apache.hadoop.hive.serde2.typeinfo.BaseCharTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.CharTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.jspecify.annotations.Nullable;

/** The conversions that Hive leaves implicit in its plans. */
final class Conversions {
    private static final int LONG_DIGITS = 19;
    private static final long MICROS_PER_DAY = 86_400_000_000L;

    private Conversions() {}

    /** A literal stays one where it can, since only then do statistics prune by it. */
    static Expression convert(Expression value, Type type) throws DeclinedException {
        Type from = value.getType();
        if (from.equals(type)) {
            return value;
        }
        Expression literal = asLiteral(value, type);
        if (literal != null) {
            return literal;
        }
        // Hive spells booleans in upper case.
        Calls.require(!type.equals(Types.STRING) || Types.isInteger(from), "a cast to text");
        boolean truncates = Types.isInteger(type) && (Types.isDecimal(from) || Types.isFloating(from));
        return Calls.call(truncates ? Function.CAST_TRUNCATING : Function.CAST, type, value);
    }

    /** Null unless the value is a literal that the type holds exactly. */
    static @Nullable Expression asLiteral(Expression value, Type type) {
        if (Calls.isNonNullLiteral(value) && value.getType().equals(Types.LOCAL_TIMESTAMP) && type.equals(Types.DATE)) {
            long micros = value.getLiteral().getInteger();
            return micros % MICROS_PER_DAY == 0
                    ? Expressions.literal(type, Values.ofInteger(micros / MICROS_PER_DAY))
                    : null;
        }
        return Calls.asLiteral(value, type);
    }

    /** The type in which Hive compares two numbers. */
    static Type commonType(Type left, Type right) throws DeclinedException {
        if (Types.isExact(left) && Types.isExact(right)) {
            if (Types.isInteger(left) && Types.isInteger(right)) {
                return Calls.bits(left) >= Calls.bits(right) ? left : right;
            }
            int scale = Math.max(left.getScale(), right.getScale());
            int precision = scale + Math.max(wholeDigits(left), wholeDigits(right));
            Calls.require(precision <= Types.MAX_DECIMAL_PRECISION, "a comparison of more than 38 digits");
            return Types.decimal(precision, scale);
        }
        Calls.require(
                (left.equals(Types.FLOAT64) && Types.isExact(right))
                        || (Types.isExact(left) && right.equals(Types.FLOAT64)),
                "a comparison of different types");
        return Types.FLOAT64;
    }

    static Expression asDecimal(Expression value) throws DeclinedException {
        return Types.isInteger(value.getType()) ? convert(value, Types.decimal(LONG_DIGITS, 0)) : value;
    }

    /** Cuts text to the length of a CHAR or VARCHAR, and takes the padding off a CHAR. */
    static Expression bounded(Expression text, TypeInfo type) throws DeclinedException {
        Expression cut = truncated(text, type);
        return type instanceof CharTypeInfo ? Calls.call(Function.TRIM_RIGHT, Types.STRING, cut) : cut;
    }

    static Expression truncated(Expression text, TypeInfo type) throws DeclinedException {
        if (!(type instanceof BaseCharTypeInfo)) {
            return text;
        }
        return Calls.truncated(text, ((BaseCharTypeInfo) type).getLength());
    }

    private static int wholeDigits(Type type) {
        return Types.isDecimal(type) ? type.getPrecision() - type.getScale() : LONG_DIGITS;
    }
}
