package dev.sluice.hive.translate;

import static java.util.Objects.requireNonNull;

import dev.sluice.client.DeclinedException;
import dev.sluice.client.expression.Calls;
import dev.sluice.client.expression.IeeeComparisons;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;
import java.util.List;

/** Hive's vectorized comparisons. */
final class Comparisons {
    private Comparisons() {}

    static Expression compare(Function function, Call call) throws DeclinedException {
        return compare(function, call.comparand(0), call.comparand(1), call);
    }

    static Expression notEqual(Call call) throws DeclinedException {
        Expression[] sides = align(call.comparand(0), call.comparand(1));
        requireVectorized(sides[0], call);
        return IeeeComparisons.notEqual(sides[0], sides[1]);
    }

    static Expression notDistinct(Call call) throws DeclinedException {
        Expression[] sides = align(call.comparand(0), call.comparand(1));
        Calls.require(!Types.isFloating(sides[0].getType()), "<=> on floating-point numbers");
        return Calls.test(Function.NOT_DISTINCT, sides);
    }

    /** The first argument says whether it is NOT BETWEEN. */
    static Expression between(Call call) throws DeclinedException {
        Expression value = call.comparand(1);
        Expression low = call.comparand(2);
        Expression high = call.comparand(3);
        boolean negated = call.constant(0, Boolean.class);
        // With one NULL bound, Hive gives NULL where the two comparisons could give false.
        Calls.require(
                (call.selectsRows && !negated) || (Calls.isNonNullLiteral(low) && Calls.isNonNullLiteral(high)),
                "a bound that may be NULL");
        return negated
                ? Calls.test(
                        Function.OR,
                        compare(Function.LESS, value, low, call),
                        compare(Function.GREATER, value, high, call))
                : Calls.test(
                        Function.AND,
                        compare(Function.GREATER_OR_EQUAL, value, low, call),
                        compare(Function.LESS_OR_EQUAL, value, high, call));
    }

    static Expression in(Call call) throws DeclinedException {
        List<Expression> arguments = call.arguments();
        Type type = arguments.get(0).getType();
        Calls.require(!Types.isFloating(type), "IN on floating-point numbers");
        for (int index = 1; index < arguments.size(); index++) {
            Expression member = Conversions.asLiteral(arguments.get(index), type);
            Calls.require(member != null && Calls.isNonNullLiteral(member), "a member that is NULL or of another type");
            arguments.set(index, requireNonNull(member));
        }
        return Calls.call(Function.IN, Types.BOOLEAN, arguments);
    }

    private static Expression compare(Function function, Expression left, Expression right, Call call)
            throws DeclinedException {
        Expression[] sides = align(left, right);
        requireVectorized(sides[0], call);
        return IeeeComparisons.compare(function, sides[0], sides[1]);
    }

    private static Expression[] align(Expression left, Expression right) throws DeclinedException {
        if (Types.areComparable(left.getType(), right.getType())) {
            return new Expression[] {left, right};
        }
        Expression literal = Conversions.asLiteral(right, left.getType());
        if (literal != null) {
            return new Expression[] {left, literal};
        }
        literal = Conversions.asLiteral(left, right.getType());
        if (literal != null) {
            return new Expression[] {literal, right};
        }
        Type common = Conversions.commonType(left.getType(), right.getType());
        return new Expression[] {Conversions.convert(left, common), Conversions.convert(right, common)};
    }

    /** Outside a filter Hive may compare in row mode, whose rules for NaN are different. */
    private static void requireVectorized(Expression side, Call call) throws DeclinedException {
        Calls.require(
                !Types.isFloating(side.getType()) || call.selectsRows,
                "a comparison of floating-point numbers as a value");
    }
}
