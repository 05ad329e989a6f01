package dev.sluice.protocol;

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
        Type last = arguments.get(arguments.size() - 1).getType();
        boolean unary = arguments.size() == 1;
        boolean binary = arguments.size() == 2;
        boolean predicate = result.equals(Types.BOOLEAN);
        switch (call.getFunction()) {
            case AND:
            case OR:
                return predicate && !unary && allComparable(arguments, Types.BOOLEAN);
            case NOT:
                return predicate && unary && first.equals(Types.BOOLEAN);
            case IS_NULL:
                return predicate && unary;
            case EQUAL:
            case LESS:
            case LESS_OR_EQUAL:
            case GREATER:
            case GREATER_OR_EQUAL:
                return predicate && binary && Types.areComparable(first, last);
            case IN:
                return predicate
                        && !unary
                        && allComparable(arguments, first)
                        && arguments.stream().skip(1).allMatch(Expression::hasLiteral);
            case ADD:
            case SUBTRACT:
            case MULTIPLY:
                return binary && isNumber(result) && allOfKind(arguments, result);
            case DIVIDE:
                return binary && isNumber(result) && !Types.isInteger(result) && allOfKind(arguments, result);
            case REMAINDER:
                return binary && isNumber(result) && !Types.isDecimal(result) && allOfKind(arguments, result);
            case NEGATE:
                return unary && isNumber(result) && Types.areComparable(first, result);
            case CAST:
                return unary
                        && isNumber(result)
                        && (Types.isInteger(result) ? Types.isInteger(first) : Types.isExact(first));
            case UNSCALED_VALUE:
                return unary && Types.isDecimal(first) && result.equals(Types.INT64);
            case NORMALIZE_FLOAT:
                return unary && Types.isFloating(first) && result.equals(first);
            case SUBSTRING_CLIPPED:
                return arguments.size() == 3
                        && Types.isText(first)
                        && Types.isText(result)
                        && allComparable(arguments.subList(1, 3), Types.INT32);
            default:
                return false;
        }
    }

    public static boolean accepts(Measure measure) {
        Type argument = measure.getArgument().getType();
        Type result = measure.getType();
        switch (measure.getKind()) {
            case COUNT:
                return result.equals(Types.INT64);
            case SUM:
                return Types.isInteger(argument)
                        ? result.equals(Types.INT64)
                        : isNumber(argument) && Types.areComparable(argument, result);
            case MIN:
            case MAX:
                return measure.hasArgument() && argument.equals(result);
            default:
                return false;
        }
    }

    private static boolean isNumber(Type type) {
        return Types.isExact(type) || Types.isFloating(type);
    }

    private static boolean allComparable(List<Expression> arguments, Type type) {
        return arguments.stream().allMatch(argument -> Types.areComparable(argument.getType(), type));
    }

    private static boolean allOfKind(List<Expression> arguments, Type type) {
        return arguments.stream().allMatch(argument -> argument.getType().getKind() == type.getKind());
    }
}
