package dev.sluice.presto.translate;

import static java.util.Collections.singletonList;

import dev.sluice.client.DeclinedException;
import dev.sluice.client.expression.Calls;
import dev.sluice.client.expression.IeeeComparisons;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;
import java.util.ArrayList;
import java.util.List;

/** Presto's comparisons, in which NaN equals nothing and is in no order. */
final class Comparisons {
    private Comparisons() {}

    static Expression compare(Function function, Expression left, Expression right) throws DeclinedException {
        return IeeeComparisons.compareStrictly(function, aligned(left, right), aligned(right, left));
    }

    /** Presto makes some LIKE patterns into an equality on a split. */
    static Expression equal(Call call) throws DeclinedException {
        Expression contains = TextRules.containment(call);
        return contains != null ? contains : compare(Function.EQUAL, call.argument(0), call.argument(1));
    }

    static Expression notEqual(Call call) throws DeclinedException {
        Expression contains = TextRules.containment(call);
        if (contains != null) {
            return Calls.test(Function.NOT, contains);
        }
        Expression left = call.argument(0);
        Expression right = call.argument(1);
        return IeeeComparisons.notEqual(aligned(left, right), aligned(right, left));
    }

    static Expression distinct(Call call) throws DeclinedException {
        Expression left = call.argument(0);
        Expression right = call.argument(1);
        return Calls.test(Function.NOT, Calls.test(Function.NOT_DISTINCT, aligned(left, right), aligned(right, left)));
    }

    /** With one NULL bound, Presto gives NULL where the two comparisons could give false. */
    static Expression between(Call call) throws DeclinedException {
        Expression value = call.argument(0);
        Expression low = call.argument(1);
        Expression high = call.argument(2);
        Expression within = Calls.test(
                Function.AND,
                compare(Function.GREATER_OR_EQUAL, value, low),
                compare(Function.LESS_OR_EQUAL, value, high));
        if (Calls.isNonNullLiteral(low) && Calls.isNonNullLiteral(high)) {
            return within;
        }
        Expression isOpen =
                Calls.test(Function.OR, Calls.test(Function.IS_NULL, low), Calls.test(Function.IS_NULL, high));
        return Calls.test(Function.CASE, isOpen, SpecialForms.nullOf(Types.BOOLEAN), within);
    }

    /** Presto looks a floating-point number up by its bits, so the sign of a zero counts. */
    static Expression in(Call call) throws DeclinedException {
        List<Expression> arguments = call.arguments();
        Expression value = arguments.get(0);
        Calls.require(!Types.isFloating(value.getType()), "IN on floating-point numbers");
        Expression narrow = Casts.beforeWidening(value);
        List<Expression> narrowed = new ArrayList<>(singletonList(narrow));
        for (Expression member : arguments.subList(1, arguments.size())) {
            Expression literal = Calls.asLiteral(member, narrow.getType());
            if (literal == null) {
                return Calls.call(Function.IN, Types.BOOLEAN, arguments);
            }
            narrowed.add(literal);
        }
        return Calls.call(Function.IN, Types.BOOLEAN, narrowed);
    }

    /** Presto widens a column to meet a literal. Narrowing the literal instead lets statistics prune. */
    private static Expression aligned(Expression side, Expression other) {
        Expression narrow = Casts.beforeWidening(side);
        if (!side.hasLiteral()) {
            return Calls.asLiteral(other, narrow.getType()) != null ? narrow : side;
        }
        Type wanted = Casts.beforeWidening(other).getType();
        Expression literal = other.hasLiteral() ? null : Calls.asLiteral(side, wanted);
        return literal != null ? literal : side;
    }
}
