package dev.sluice.hive.translate;

import static java.util.Objects.requireNonNull;

import dev.sluice.client.DeclinedException;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Expressions;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.Values;
import java.util.List;

/** Hive's vectorized comparisons. */
final class Comparisons {
    private static final Expression NAN = Expressions.literal(Types.FLOAT64, Values.ofFloating(Double.NaN));

    private Comparisons() {}

    static Expression compare(Function function, Call call) throws DeclinedException {
        return compare(function, call.comparand(0), call.comparand(1), call);
    }

    static Expression notEqual(Call call) throws DeclinedException {
        Expression[] sides = align(call.comparand(0), call.comparand(1));
        Expression differs = Calls.test(Function.NOT, Calls.test(Function.EQUAL, sides));
        if (!isFloating(sides[0], call) || isNumeral(sides[0]) || isNumeral(sides[1])) {
            return differs;
        }
        return Calls.test(Function.OR, differs, Calls.test(Function.AND, isNaN(sides[0]), isNaN(sides[1])));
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
                (call.selectsRows && !negated) || (isPresent(low) && isPresent(high)), "a bound that may be NULL");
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
            Expression member = Calls.asLiteral(arguments.get(index), type);
            Calls.require(member != null && isPresent(member), "a member that is NULL or of another type");
            arguments.set(index, requireNonNull(member));
        }
        return Calls.call(Function.IN, Types.BOOLEAN, arguments);
    }

    /** To agents NaN is the greatest number and equals itself. In Hive's filters it fails every such comparison. */
    private static Expression compare(Function function, Expression left, Expression right, Call call)
            throws DeclinedException {
        Expression[] sides = align(left, right);
        Expression comparison = Calls.test(function, sides);
        Expression greater =
                function == Function.GREATER || function == Function.GREATER_OR_EQUAL ? sides[0] : sides[1];
        return isFloating(greater, call) && !isNumeral(greater)
                ? Calls.test(Function.AND, comparison, Calls.test(Function.NOT, isNaN(greater)))
                : comparison;
    }

    private static Expression[] align(Expression left, Expression right) throws DeclinedException {
        if (Types.areComparable(left.getType(), right.getType())) {
            return new Expression[] {left, right};
        }
        Expression literal = Calls.asLiteral(right, left.getType());
        if (literal != null) {
            return new Expression[] {left, literal};
        }
        literal = Calls.asLiteral(left, right.getType());
        if (literal != null) {
            return new Expression[] {literal, right};
        }
        Type common = Calls.commonType(left.getType(), right.getType());
        return new Expression[] {Calls.convert(left, common), Calls.convert(right, common)};
    }

    /** Outside a filter Hive may compare in row mode, whose rules for NaN are different. */
    private static boolean isFloating(Expression side, Call call) throws DeclinedException {
        boolean floating = Types.isFloating(side.getType());
        Calls.require(!floating || call.selectsRows, "a comparison of floating-point numbers as a value");
        return floating;
    }

    private static boolean isPresent(Expression value) {
        return value.hasLiteral() && !Values.isNull(value.getLiteral());
    }

    private static boolean isNumeral(Expression value) {
        return value.hasLiteral() && !Double.isNaN(value.getLiteral().getFloating());
    }

    private static Expression isNaN(Expression value) throws DeclinedException {
        return Calls.test(Function.EQUAL, value, NAN);
    }
}
