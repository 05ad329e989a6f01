package dev.sluice.hive.translate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.client.DeclinedException;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Expressions;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Signatures;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.serde2.typeinfo.BaseCharTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.CharTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.jspecify.annotations.Nullable;

/** Builds calls that agents accept, with the conversions that Hive leaves implicit in its plans. */
final class Calls {
    private static final int LONG_DIGITS = 19;
    private static final long MICROS_PER_DAY = 86_400_000_000L;

    private Calls() {}

    static Expression call(Function function, Type type, Expression... arguments) throws DeclinedException {
        return call(function, type, Arrays.asList(arguments));
    }

    static Expression call(Function function, Type type, List<Expression> arguments) throws DeclinedException {
        Expression call = Expressions.call(function, type, arguments);
        require(Signatures.accepts(call), function + " of these types");
        require(Expressions.depth(call) <= Expressions.MAX_DEPTH, "too deeply nested");
        // Hive holds a FLOAT as a double, and rounds it in some operations only.
        require(
                function == Function.IS_NULL
                        || (!type.equals(Types.FLOAT32)
                                && arguments.stream()
                                        .noneMatch(part -> part.getType().equals(Types.FLOAT32))),
                "an operation on FLOAT");
        return call;
    }

    static Expression test(Function function, Expression... arguments) throws DeclinedException {
        return call(function, Types.BOOLEAN, arguments);
    }

    /** AND or OR, of one term or more. */
    static Expression connect(Function function, List<Expression> terms) throws DeclinedException {
        return terms.size() == 1 ? terms.get(0) : call(function, Types.BOOLEAN, terms);
    }

    static Expression integer(long value) {
        return Expressions.literal(Types.INT32, Values.ofInteger(value));
    }

    static Expression text(String value) {
        return Expressions.literal(Types.STRING, Values.ofText(value.getBytes(UTF_8)));
    }

    static void require(boolean condition, String otherwise) throws DeclinedException {
        if (!condition) {
            throw new DeclinedException(Reason.UNSUPPORTED_EXPRESSION, otherwise);
        }
    }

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
        require(!type.equals(Types.STRING) || Types.isInteger(from), "a cast to text");
        boolean truncates = Types.isInteger(type) && (Types.isDecimal(from) || Types.isFloating(from));
        return call(truncates ? Function.CAST_TRUNCATING : Function.CAST, type, value);
    }

    /** Null unless the value is a literal that the type holds exactly. */
    static @Nullable Expression asLiteral(Expression value, Type type) {
        if (!value.hasLiteral()) {
            return null;
        }
        if (Values.isNull(value.getLiteral()) || value.getType().equals(type)) {
            return Expressions.literal(type, value.getLiteral());
        }
        if (value.getType().equals(Types.LOCAL_TIMESTAMP) && type.equals(Types.DATE)) {
            long micros = value.getLiteral().getInteger();
            return micros % MICROS_PER_DAY == 0
                    ? Expressions.literal(type, Values.ofInteger(micros / MICROS_PER_DAY))
                    : null;
        }
        if (!Types.isExact(value.getType()) || !Types.isExact(type)) {
            return null;
        }
        BigDecimal digits = BigDecimal.valueOf(
                        value.getLiteral().getInteger(), value.getType().getScale())
                .movePointRight(type.getScale());
        if (digits.stripTrailingZeros().scale() > 0) {
            return null;
        }
        BigInteger unscaled = digits.toBigInteger();
        boolean fits = unscaled.bitLength() < bits(type)
                && (Types.isInteger(type) || unscaled.abs().compareTo(BigInteger.TEN.pow(type.getPrecision())) < 0);
        return fits ? Expressions.literal(type, Values.ofInteger(unscaled.longValue())) : null;
    }

    /** The type in which Hive compares two numbers. */
    static Type commonType(Type left, Type right) throws DeclinedException {
        if (Types.isExact(left) && Types.isExact(right)) {
            if (Types.isInteger(left) && Types.isInteger(right)) {
                return bits(left) >= bits(right) ? left : right;
            }
            int scale = Math.max(left.getScale(), right.getScale());
            int precision = scale + Math.max(wholeDigits(left), wholeDigits(right));
            require(precision <= Types.MAX_DECIMAL_PRECISION, "a comparison of more than 38 digits");
            return Types.decimal(precision, scale);
        }
        require(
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
        return type instanceof CharTypeInfo ? call(Function.TRIM_RIGHT, Types.STRING, cut) : cut;
    }

    static Expression truncated(Expression text, TypeInfo type) throws DeclinedException {
        if (!(type instanceof BaseCharTypeInfo)) {
            return text;
        }
        Expression length = integer(((BaseCharTypeInfo) type).getLength());
        return call(Function.SUBSTRING_CLIPPED, Types.STRING, text, integer(1), length);
    }

    private static int wholeDigits(Type type) {
        return Types.isDecimal(type) ? type.getPrecision() - type.getScale() : LONG_DIGITS;
    }

    private static int bits(Type type) {
        switch (type.getKind()) {
            case INT8:
                return Byte.SIZE;
            case INT16:
                return Short.SIZE;
            case INT32:
                return Integer.SIZE;
            default:
                return Long.SIZE;
        }
    }
}
