package dev.sluice.presto.translate;

import com.facebook.presto.common.type.CharType;
import com.facebook.presto.common.type.DecimalType;
import com.facebook.presto.common.type.Decimals;
import com.facebook.presto.common.type.VarcharType;
import dev.sluice.client.DeclinedException;
import dev.sluice.client.expression.Calls;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;

/** Presto's casts. One that would fail hands its unit back, so TRY_CAST is the same. */
final class Casts {
    /** Presto divides a short decimal's digits as a double, which rounds twice unless a double holds them. */
    private static final int DIGITS_OF_A_DOUBLE = 15;

    private static final int LONG_DIGITS = 19;

    private Casts() {}

    static Expression translate(Call call) throws DeclinedException {
        com.facebook.presto.common.type.Type from = call.inner(0).prestoType();
        com.facebook.presto.common.type.Type to = call.prestoType();
        Expression value = call.argument(0);
        if (from instanceof CharType || to instanceof CharType) {
            Calls.require(
                    from instanceof CharType
                            && to instanceof CharType
                            && ((CharType) from).getLength() <= ((CharType) to).getLength(),
                    "a cast to or from CHAR");
            return value;
        }
        if (to instanceof VarcharType && from instanceof VarcharType) {
            return ((VarcharType) from).getLength() <= ((VarcharType) to).getLength()
                    ? value
                    : ScanColumns.bounded(value, to);
        }
        Calls.require(!(to instanceof VarcharType) || ((VarcharType) to).isUnbounded(), "a cast to bounded text");
        Type source = value.getType();
        Type type = call.type();
        if (Types.isDecimal(source) && Types.isInteger(type)) {
            Expression rounded = Calls.call(Function.CAST, Types.decimal(Types.MAX_DECIMAL_PRECISION, 0), value);
            return Calls.call(Function.CAST_TRUNCATING, type, rounded);
        }
        Calls.require(
                !Types.isFloating(type)
                        || !Decimals.isShortDecimal(from)
                        || ((DecimalType) from).getPrecision() <= DIGITS_OF_A_DOUBLE,
                "a cast of 16 to 18 digits to a floating-point number");
        return convert(value, type);
    }

    static Expression convert(Expression value, Type type) throws DeclinedException {
        if (value.getType().equals(type)) {
            return value;
        }
        Expression literal = Calls.asLiteral(value, type);
        return literal != null ? literal : Calls.call(Function.CAST, type, value);
    }

    /** What a cast that can neither fail nor round is applied to, or else the expression itself. */
    static Expression beforeWidening(Expression value) {
        if (value.getFunction() != Function.CAST) {
            return value;
        }
        Expression inner = value.getArguments(0);
        Type from = inner.getType();
        Type to = value.getType();
        boolean widens = Types.isExact(from)
                && Types.isExact(to)
                && to.getScale() >= from.getScale()
                && (Types.isInteger(to) ? Calls.bits(to) >= Calls.bits(from) : wholeDigits(to) >= wholeDigits(from));
        return widens ? inner : value;
    }

    private static int wholeDigits(Type type) {
        return Types.isDecimal(type)
                ? type.getPrecision() - type.getScale()
                : Math.min(
                        LONG_DIGITS,
                        Long.toString((1L << (Calls.bits(type) - 1)) - 1).length());
    }
}
