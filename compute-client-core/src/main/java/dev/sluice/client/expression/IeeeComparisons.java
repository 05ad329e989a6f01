package dev.sluice.client.expression;

import dev.sluice.client.DeclinedException;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Expressions;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.Values;

/**
 * Comparisons for engines in which NaN fails all but {@code <>}. To agents it is the greatest number and equals itself.
 * Values of other types are compared as they are.
 */
public final class IeeeComparisons {
    private IeeeComparisons() {}

    /** With one side NULL and the other NaN the result may be false, so this is for filters. */
    public static Expression compare(Function function, Expression left, Expression right) throws DeclinedException {
        Expression comparison = Calls.test(function, left, right);
        Expression greater = function == Function.GREATER || function == Function.GREATER_OR_EQUAL ? left : right;
        return mayBeNaN(greater)
                ? Calls.test(Function.AND, comparison, Calls.test(Function.NOT, isNaN(greater)))
                : comparison;
    }

    /** As {@link #compare}, but NULL whenever a side is. */
    public static Expression compareStrictly(Function function, Expression left, Expression right)
            throws DeclinedException {
        Expression comparison = compare(function, left, right);
        if (comparison.getFunction() == function || isNumeral(left) || isNumeral(right)) {
            return comparison;
        }
        Expression plain = comparison.getArguments(0);
        return Calls.test(Function.CASE, Calls.test(Function.IS_NULL, plain), plain, comparison);
    }

    public static Expression notEqual(Expression left, Expression right) throws DeclinedException {
        Expression differs = Calls.test(Function.NOT, Calls.test(Function.EQUAL, left, right));
        return mayBeNaN(left) && mayBeNaN(right)
                ? Calls.test(Function.OR, differs, Calls.test(Function.AND, isNaN(left), isNaN(right)))
                : differs;
    }

    public static Expression isNaN(Expression value) throws DeclinedException {
        return Calls.test(Function.EQUAL, value, Expressions.literal(value.getType(), Values.ofFloating(Double.NaN)));
    }

    private static boolean isNumeral(Expression value) {
        return Calls.isNonNullLiteral(value) && !mayBeNaN(value);
    }

    private static boolean mayBeNaN(Expression value) {
        return Types.isFloating(value.getType())
                && (!value.hasLiteral() || Double.isNaN(value.getLiteral().getFloating()));
    }
}
