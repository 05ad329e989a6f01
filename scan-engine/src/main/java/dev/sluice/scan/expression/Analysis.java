package dev.sluice.scan.expression;

import dev.sluice.protocol.Expression;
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

    /** The leftmost column reference of an expression that has one. */
    static Expression firstColumn(Expression expression) {
        return expression.getArgumentsList().stream()
                .filter(argument -> !columns(argument).isEmpty())
                .findFirst()
                .map(Analysis::firstColumn)
                .orElse(expression);
    }
}
