package dev.sluice.scan.expression;

import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.Value;
import dev.sluice.scan.vector.Doubles;
import java.util.List;

/** Chooses the kernel for each function. Calls have been checked against their signatures before they get here. */
final class Functions {
    private final Expression call;
    private final Compiler compiler;

    private Functions(Expression call, Compiler compiler) {
        this.call = call;
        this.compiler = compiler;
    }

    static Evaluator compile(Expression call, Compiler compiler) {
        return new Functions(call, compiler).kernel();
    }

    private Evaluator kernel() {
        Function function = call.getFunction();
        return switch (function) {
            case AND, OR ->
                new Logic(
                        call.getArgumentsList().stream().map(compiler::compile).toList(), function == Function.OR);
            case NOT -> new Mapping(argument(0), value -> value ^ 1);
            case IS_NULL -> new IsNull(argument(0));
            case EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL ->
                new Comparison(Ordering.of(function), comparable(0), comparable(1), Types.isText(type(0)));
            case IN -> new InList(comparable(0), literalsAfterFirst(), Types.isText(type(0)));
            case ADD, SUBTRACT, MULTIPLY, DIVIDE, REMAINDER ->
                Numbers.arithmetic(function, argument(0), type(0), argument(1), type(1), call.getType());
            case NEGATE -> Numbers.negate(argument(0), call.getType());
            case CAST -> Numbers.cast(argument(0), type(0), call.getType());
            case UNSCALED_VALUE -> argument(0);
            case NORMALIZE_FLOAT -> new Mapping(argument(0), Doubles::normalize);
            case SUBSTRING_CLIPPED -> new Substring(argument(0), argument(1), argument(2));
            case FUNCTION_UNSPECIFIED, UNRECOGNIZED -> throw new IllegalArgumentException("Unknown function");
        };
    }

    private Evaluator argument(int index) {
        return compiler.compile(call.getArguments(index));
    }

    private Type type(int index) {
        return call.getArguments(index).getType();
    }

    private Evaluator comparable(int index) {
        return Types.isFloating(type(index)) ? new Mapping(argument(index), Doubles::orderKey) : argument(index);
    }

    private List<Value> literalsAfterFirst() {
        return call.getArgumentsList().stream()
                .skip(1)
                .map(Expression::getLiteral)
                .toList();
    }
}
