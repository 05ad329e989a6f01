package dev.sluice.spark.translate;

import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Failures;
import dev.sluice.protocol.Function;
import java.util.EnumSet;
import java.util.Set;

/** What can go wrong when a translated expression is evaluated for more rows than Spark would evaluate it for. */
final class Risks {
    /** These can leave their result's range, at the very ends of their arguments'. */
    private static final Set<Function> OVERFLOWING = EnumSet.of(
            Function.FLOOR,
            Function.CEILING,
            Function.DAYS_BETWEEN,
            Function.START_OF_WEEK,
            Function.START_OF_MONTH,
            Function.START_OF_QUARTER,
            Function.START_OF_YEAR);

    private static final Set<Function> ASCII_ONLY = EnumSet.of(Function.UPPER, Function.LOWER);

    private Risks() {}

    static boolean canRaise(Expression expression) {
        return Failures.mayFail(expression) || uses(expression, OVERFLOWING);
    }

    /** Whether ordinary text, on which Spark raises nothing, would make an agent hand its unit back. */
    static boolean needsAscii(Expression expression) {
        return uses(expression, ASCII_ONLY);
    }

    private static boolean uses(Expression expression, Set<Function> functions) {
        return functions.contains(expression.getFunction())
                || expression.getArgumentsList().stream().anyMatch(argument -> uses(argument, functions));
    }
}
