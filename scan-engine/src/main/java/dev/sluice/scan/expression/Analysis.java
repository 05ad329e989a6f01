package dev.sluice.scan.expression;

import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;
import java.util.BitSet;

/** What can be told about an expression without running it. */
public final class Analysis {
    private Analysis() {}

    public static BitSet columns(Expression expression) {
        BitSet columns = new BitSet();
        if (expression.hasColumn()) {
            columns.set(expression.getColumn());
        }
        expression.getArgumentsList().forEach(argument -> columns.or(columns(argument)));
        return columns;
    }

    /** Whether an engine might raise an error for some row. Such a conjunct is neither moved forward nor skipped. */
    public static boolean mayFail(Expression expression) {
        boolean itself = switch (expression.getFunction()) {
            case ADD, SUBTRACT, MULTIPLY, NEGATE -> !Types.isFloating(expression.getType());
            case DIVIDE, REMAINDER -> true;
            case CAST -> !isWidening(expression.getArguments(0).getType(), expression.getType());
            default -> false;
        };
        return itself || expression.getArgumentsList().stream().anyMatch(Analysis::mayFail);
    }

    private static boolean isWidening(Type from, Type to) {
        return Types.isFloating(to) || (to.getScale() >= from.getScale() && wholeDigits(to) >= wholeDigits(from));
    }

    private static int wholeDigits(Type type) {
        return switch (type.getKind()) {
            case INT8 -> 3;
            case INT16 -> 5;
            case INT32 -> 10;
            case INT64 -> 19;
            default -> type.getPrecision() - type.getScale();
        };
    }

    /** The leftmost column reference of an expression that has one. */
    static Expression firstColumn(Expression expression) {
        return expression.getArgumentsList().stream()
                .filter(argument -> !columns(argument).isEmpty())
                .findFirst()
                .map(Analysis::firstColumn)
                .orElse(expression);
    }
}
