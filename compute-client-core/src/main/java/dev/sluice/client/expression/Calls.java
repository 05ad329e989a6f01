package dev.sluice.client.expression;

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
import org.jspecify.annotations.Nullable;

/** Builds calls that agents accept, and declines any other. */
public final class Calls {
    private Calls() {}

    public static Expression call(Function function, Type type, Expression... arguments) throws DeclinedException {
        return call(function, type, Arrays.asList(arguments));
    }

    public static Expression call(Function function, Type type, List<Expression> arguments) throws DeclinedException {
        Expression call = Expressions.call(function, type, arguments);
        require(Signatures.accepts(call), function + " of these types");
        require(Expressions.depth(call) <= Expressions.MAX_DEPTH, "too deeply nested");
        return call;
    }

    public static Expression test(Function function, Expression... arguments) throws DeclinedException {
        return call(function, Types.BOOLEAN, arguments);
    }

    /** AND or OR, of one term or more. */
    public static Expression connect(Function function, List<Expression> terms) throws DeclinedException {
        return terms.size() == 1 ? terms.get(0) : call(function, Types.BOOLEAN, terms);
    }

    public static Expression integer(long value) {
        return Expressions.literal(Types.INT32, Values.ofInteger(value));
    }

    public static Expression text(String value) {
        return Expressions.literal(Types.STRING, Values.ofText(value.getBytes(UTF_8)));
    }

    public static void require(boolean condition, String otherwise) throws DeclinedException {
        if (!condition) {
            throw new DeclinedException(Reason.UNSUPPORTED_EXPRESSION, otherwise);
        }
    }

    /** Null unless the value is a literal that the type holds exactly. */
    public static @Nullable Expression asLiteral(Expression value, Type type) {
        if (!value.hasLiteral()) {
            return null;
        }
        if (Values.isNull(value.getLiteral()) || value.getType().equals(type)) {
            return Expressions.literal(type, value.getLiteral());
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

    /** Keeps that many code points. */
    public static Expression truncated(Expression text, int length) throws DeclinedException {
        return call(Function.SUBSTRING_CLIPPED, Types.STRING, text, integer(1), integer(length));
    }

    public static boolean isNonNullLiteral(Expression value) {
        return value.hasLiteral() && !Values.isNull(value.getLiteral());
    }

    /** Of an integer, or of the {@code long} that holds a decimal literal. */
    public static int bits(Type type) {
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
