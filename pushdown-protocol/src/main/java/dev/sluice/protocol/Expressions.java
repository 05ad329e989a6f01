package dev.sluice.protocol;

import java.util.Arrays;
import java.util.List;

/** Makes expressions. Column references come from {@link FragmentBuilder#column}. */
public final class Expressions {
    /** Protobuf parses messages at most 100 deep, and the request around an expression takes a few of those. */
    public static final int MAX_DEPTH = 64;

    private Expressions() {}

    public static Expression literal(Type type, Value value) {
        return Expression.newBuilder().setType(type).setLiteral(value).build();
    }

    public static Expression parameter(Type type, int index) {
        return Expression.newBuilder().setType(type).setParameter(index).build();
    }

    public static Expression call(Function function, Type type, Expression... arguments) {
        return call(function, type, Arrays.asList(arguments));
    }

    public static Expression call(Function function, Type type, List<Expression> arguments) {
        return Expression.newBuilder()
                .setType(type)
                .setFunction(function)
                .addAllArguments(arguments)
                .build();
    }

    public static int depth(Expression expression) {
        int deepest = 0;
        for (Expression argument : expression.getArgumentsList()) {
            deepest = Math.max(deepest, depth(argument));
        }
        return deepest + 1;
    }
}
