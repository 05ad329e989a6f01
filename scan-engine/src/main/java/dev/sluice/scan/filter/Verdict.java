package dev.sluice.scan.filter;

import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.Value;
import dev.sluice.protocol.Values;
import dev.sluice.scan.expression.Ordering;
import dev.sluice.scan.format.ColumnStatistics;
import dev.sluice.scan.format.ColumnStatistics.Bounds;
import java.util.List;

/** Which rows a conjunct keeps, as far as statistics can tell. */
enum Verdict {
    NONE,
    SOME,
    ALL;

    // A predicate is reasoned about as the set of values that it might take.
    private static final int TRUE = 1;
    private static final int FALSE = 2;
    private static final int NULL = 4;
    private static final int ANYTHING = TRUE | FALSE | NULL;

    static Verdict of(Expression conjunct, List<ColumnStatistics> columns) {
        int outcomes = outcomes(conjunct, columns);
        if ((outcomes & TRUE) == 0) {
            return NONE;
        }
        return outcomes == TRUE ? ALL : SOME;
    }

    private static int outcomes(Expression predicate, List<ColumnStatistics> columns) {
        List<Expression> arguments = predicate.getArgumentsList();
        return switch (predicate.getFunction()) {
            case NOT -> not(outcomes(arguments.get(0), columns));
            case OR ->
                arguments.stream()
                        .mapToInt(operand -> outcomes(operand, columns))
                        .reduce(FALSE, Verdict::or);
            case AND ->
                not(arguments.stream()
                        .mapToInt(operand -> not(outcomes(operand, columns)))
                        .reduce(FALSE, Verdict::or));
            case IS_NULL -> {
                ColumnStatistics operand = statistics(arguments.get(0), columns);
                yield (operand.mayHaveNulls() ? TRUE : 0) | (operand.mayHaveValues() ? FALSE : 0);
            }
            case EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL ->
                compare(
                        predicate.getFunction(),
                        statistics(arguments.get(0), columns),
                        statistics(arguments.get(1), columns));
            case STARTS_WITH ->
                startsWith(
                        statistics(arguments.get(0), columns), arguments.get(1).getLiteral());
            case IN -> {
                ColumnStatistics operand = statistics(arguments.get(0), columns);
                yield arguments.stream()
                        .skip(1)
                        .mapToInt(member -> compare(Function.EQUAL, operand, statistics(member, columns)))
                        .reduce(FALSE, Verdict::or);
            }
            default -> compare(Function.EQUAL, statistics(predicate, columns), ofLiteral(Values.ofBoolean(true)));
        };
    }

    /** Text that starts with a prefix is at least the prefix, and is at most the prefix once it is cut to that length. */
    private static int startsWith(ColumnStatistics text, Value prefix) {
        Bounds bounds = text.bounds();
        if (bounds == null || !prefix.hasText()) {
            return ANYTHING;
        }
        boolean possible = Bounds.compare(bounds.max(), prefix) >= 0
                && (Bounds.compare(bounds.min(), prefix) <= 0
                        || bounds.min().getText().startsWith(prefix.getText()));
        return possible ? ANYTHING : FALSE | NULL;
    }

    private static int not(int outcomes) {
        return (outcomes & NULL) | ((outcomes & TRUE) != 0 ? FALSE : 0) | ((outcomes & FALSE) != 0 ? TRUE : 0);
    }

    private static int or(int left, int right) {
        boolean mayBeNull = ((left | right) & NULL) != 0 && left != TRUE && right != TRUE;
        return ((left | right) & TRUE) | (left & right & FALSE) | (mayBeNull ? NULL : 0);
    }

    private static int compare(Function function, ColumnStatistics left, ColumnStatistics right) {
        if (!left.mayHaveValues() || !right.mayHaveValues()) {
            return NULL;
        }
        Bounds leftBounds = left.bounds();
        Bounds rightBounds = right.bounds();
        if (leftBounds == null || rightBounds == null) {
            return ANYTHING;
        }
        int outcomes = left.mayHaveNulls() || right.mayHaveNulls() ? NULL : 0;
        int lowest = Bounds.compare(leftBounds.min(), rightBounds.max());
        int highest = Bounds.compare(leftBounds.max(), rightBounds.min());
        for (int sign = lowest; sign <= highest; sign++) {
            outcomes |= Ordering.of(function).test(sign) == 1 ? TRUE : FALSE;
        }
        return outcomes;
    }

    static ColumnStatistics statistics(Expression operand, List<ColumnStatistics> columns) {
        if (operand.hasColumn()) {
            return columns.get(operand.getColumn());
        }
        if (TextPrefixes.isPrefix(operand)) {
            return TextPrefixes.statistics(operand, statistics(operand.getArguments(0), columns));
        }
        return operand.hasLiteral() ? ofLiteral(operand.getLiteral()) : ColumnStatistics.UNKNOWN;
    }

    private static ColumnStatistics ofLiteral(Value value) {
        if (Values.isNull(value)) {
            return ColumnStatistics.ONLY_NULLS;
        }
        return new ColumnStatistics(false, true, value.hasFloating() ? null : new Bounds(value, value));
    }
}
