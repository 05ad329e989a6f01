package dev.sluice.protocol;

import static dev.sluice.protocol.Types.BOOLEAN;
import static dev.sluice.protocol.Types.DATE;
import static dev.sluice.protocol.Types.FLOAT64;
import static dev.sluice.protocol.Types.INT32;
import static dev.sluice.protocol.Types.INT64;
import static dev.sluice.protocol.Types.STRING;

import java.util.List;

/**
 * Which argument and result types each operation takes. Adapters ask before they push a call, and agents before they
 * run one, so the two cannot disagree.
 */
public final class Signatures {
    private Signatures() {}

    /** Judges this call alone, not the calls among its arguments. */
    public static boolean accepts(Expression call) {
        List<Expression> arguments = call.getArgumentsList();
        if (arguments.isEmpty()) {
            return false;
        }
        Type result = call.getType();
        Type first = arguments.get(0).getType();
        Expression last = arguments.get(arguments.size() - 1);
        boolean unary = arguments.size() == 1;
        boolean binary = arguments.size() == 2;
        boolean predicate = result.equals(BOOLEAN);
        switch (call.getFunction()) {
            case AND:
            case OR:
                return predicate && !unary && allOfType(arguments, BOOLEAN);
            case NOT:
                return has(call, BOOLEAN, BOOLEAN);
            case IS_NULL:
                return predicate && unary;
            case CASE:
                return isCase(arguments, result);
            case COALESCE:
                return allOfType(arguments, result);
            case EQUAL:
            case NOT_DISTINCT:
            case LESS:
            case LESS_OR_EQUAL:
            case GREATER:
            case GREATER_OR_EQUAL:
                return predicate && binary && Types.areComparable(first, last.getType());
            case IN:
                return predicate
                        && !unary
                        && arguments.stream()
                                .skip(1)
                                .allMatch(
                                        member -> member.hasLiteral() && Types.areComparable(member.getType(), first));
            case ADD:
            case SUBTRACT:
            case MULTIPLY:
            case REMAINDER:
                return binary && isNumber(result) && allOfKind(arguments, result);
            case DIVIDE:
                return binary && isNumber(result) && !Types.isInteger(result) && allOfKind(arguments, result);
            case INTEGER_DIVIDE:
                return Types.isInteger(result) && has(call, result, result, result);
            case NEGATE:
            case ABS:
                return isNumber(result) && has(call, result, result);
            case CAST:
                return unary && isCast(first, result);
            case CAST_TRUNCATING:
                return unary && Types.isInteger(result) && isNumber(first) && !Types.isInteger(first);
            case ROUND:
                return binary && isRounding(first, last, result);
            case FLOOR:
            case CEILING:
                return has(call, INT64, FLOAT64)
                        || has(call, INT64, INT64)
                        || (unary && Types.isDecimal(first) && Types.isDecimal(result) && result.getScale() == 0);
            case UNSCALED_VALUE:
                return unary && Types.isDecimal(first) && first.getPrecision() <= 18 && result.equals(INT64);
            case NORMALIZE_FLOAT:
                return Types.isFloating(result) && has(call, result, result);
            case CONCAT:
                return Types.isText(result) && allOfType(arguments, result);
            default:
                return acceptsTextCall(call, last) || acceptsDateCall(call);
        }
    }

    private static boolean acceptsTextCall(Expression call, Expression last) {
        switch (call.getFunction()) {
            case SUBSTRING_CLIPPED:
                return has(call, STRING, STRING, INT32, INT32);
            case STARTS_WITH:
            case ENDS_WITH:
            case CONTAINS:
                return has(call, BOOLEAN, STRING, STRING);
            case LIKE:
            case JAVA_REGEX_FIND:
                return has(call, BOOLEAN, STRING, STRING) && last.getLiteral().hasText();
            case LENGTH:
                return has(call, INT32, STRING);
            case UPPER:
            case LOWER:
            case TRIM:
            case TRIM_LEFT:
            case TRIM_RIGHT:
                return has(call, STRING, STRING);
            case REPLACE:
                return has(call, STRING, STRING, STRING, STRING);
            case POSITION:
                return has(call, INT32, STRING, STRING);
            case SPLIT_PART:
            case SPLIT_ELEMENT:
                return has(call, STRING, STRING, STRING, INT32);
            case PAD_SPACES:
                return has(call, STRING, STRING, INT32);
            default:
                return false;
        }
    }

    private static boolean acceptsDateCall(Expression call) {
        switch (call.getFunction()) {
            case YEAR:
            case QUARTER:
            case MONTH:
            case DAY_OF_MONTH:
            case DAY_OF_YEAR:
            case ISO_DAY_OF_WEEK:
                return has(call, INT32, DATE);
            case ADD_DAYS:
            case ADD_MONTHS:
                return has(call, DATE, DATE, INT32);
            case DAYS_BETWEEN:
                return has(call, INT32, DATE, DATE);
            case START_OF_WEEK:
            case START_OF_MONTH:
            case START_OF_QUARTER:
            case START_OF_YEAR:
                return has(call, DATE, DATE);
            default:
                return false;
        }
    }

    public static boolean accepts(Measure measure) {
        Type argument = measure.getArgument().getType();
        Type result = measure.getType();
        if (measure.hasSecondArgument() != (measure.getKind() == MeasureKind.CO_MOMENT)) {
            return false;
        }
        switch (measure.getKind()) {
            case COUNT:
                return result.equals(INT64);
            case SUM:
                return Types.isDecimal(argument)
                        ? Types.areComparable(argument, result)
                        : isNumber(argument) && result.equals(Types.isInteger(argument) ? INT64 : FLOAT64);
            case MIN:
            case MAX:
                return measure.hasArgument() && argument.equals(result);
            case MEAN:
                return argument.equals(FLOAT64) && result.equals(FLOAT64);
            case CO_MOMENT:
                return argument.equals(FLOAT64)
                        && result.equals(FLOAT64)
                        && measure.getSecondArgument().getType().equals(FLOAT64);
            default:
                return false;
        }
    }

    private static boolean isCase(List<Expression> arguments, Type result) {
        for (int index = 0; index < arguments.size(); index++) {
            boolean isCondition = index % 2 == 0 && index < arguments.size() - 1;
            if (!arguments.get(index).getType().equals(isCondition ? BOOLEAN : result)) {
                return false;
            }
        }
        return arguments.size() % 2 == 1;
    }

    private static boolean isCast(Type from, Type to) {
        if (from.equals(STRING)) {
            return Types.isExact(to) || to.equals(FLOAT64) || to.equals(DATE);
        }
        if (to.equals(STRING)) {
            return Types.isInteger(from) || from.equals(BOOLEAN) || from.equals(DATE);
        }
        if (Types.isDecimal(from)) {
            return Types.isDecimal(to) || to.equals(FLOAT64);
        }
        return Types.isInteger(from)
                ? isNumber(to)
                : (from.equals(BOOLEAN) && Types.isInteger(to)) || (Types.isFloating(from) && Types.isFloating(to));
    }

    private static boolean isRounding(Type from, Expression digits, Type to) {
        long places = digits.getLiteral().getInteger();
        return digits.getType().equals(INT32)
                && digits.getLiteral().hasInteger()
                && places >= -Types.MAX_DECIMAL_PRECISION
                && places <= Types.MAX_DECIMAL_PRECISION
                && (Types.isExact(from) || from.equals(FLOAT64))
                && from.getKind() == to.getKind()
                && to.getScale() >= Math.min(places, from.getScale());
    }

    private static boolean has(Expression call, Type result, Type... parameters) {
        boolean matches = call.getType().equals(result) && call.getArgumentsCount() == parameters.length;
        for (int index = 0; matches && index < parameters.length; index++) {
            matches = call.getArguments(index).getType().equals(parameters[index]);
        }
        return matches;
    }

    private static boolean isNumber(Type type) {
        return Types.isExact(type) || Types.isFloating(type);
    }

    private static boolean allOfType(List<Expression> arguments, Type type) {
        return arguments.stream().allMatch(argument -> argument.getType().equals(type));
    }

    private static boolean allOfKind(List<Expression> arguments, Type type) {
        return arguments.stream().allMatch(argument -> argument.getType().getKind() == type.getKind());
    }
}
