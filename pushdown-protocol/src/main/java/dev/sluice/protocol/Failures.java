package dev.sluice.protocol;

/** Which expressions an engine might raise an error for. Those must run on the rows that the engine runs them on. */
public final class Failures {
    private Failures() {}

    public static boolean mayFail(Expression expression) {
        return (expression.hasFunction() && !isTotal(expression))
                || expression.getArgumentsList().stream().anyMatch(Failures::mayFail);
    }

    private static boolean isTotal(Expression call) {
        switch (call.getFunction()) {
            case ADD:
            case SUBTRACT:
            case MULTIPLY:
            case NEGATE:
            case ABS:
            case ROUND:
                return Types.isFloating(call.getType());
            case DIVIDE:
            case REMAINDER:
            case INTEGER_DIVIDE:
            case CAST_TRUNCATING:
            case JAVA_REGEX_FIND:
            case SPLIT_PART:
            case SPLIT_ELEMENT:
            case ADD_DAYS:
            case ADD_MONTHS:
                return false;
            case CAST:
                return isWidening(call.getArguments(0).getType(), call.getType());
            default:
                return true;
        }
    }

    private static boolean isWidening(Type from, Type to) {
        if (Types.isText(from)) {
            return false;
        }
        return !Types.isExact(to) || (to.getScale() >= from.getScale() && wholeDigits(to) >= wholeDigits(from));
    }

    private static int wholeDigits(Type type) {
        switch (type.getKind()) {
            case INT8:
                return 3;
            case INT16:
                return 5;
            case INT32:
                return 10;
            case INT64:
                return 19;
            default:
                return type.getPrecision() - type.getScale();
        }
    }
}
