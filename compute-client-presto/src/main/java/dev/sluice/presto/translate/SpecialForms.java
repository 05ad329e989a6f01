package dev.sluice.presto.translate;

import static java.util.Collections.singletonList;

import com.facebook.presto.spi.relation.SpecialFormExpression.Form;
import dev.sluice.client.DeclinedException;
import dev.sluice.client.expression.Calls;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Expressions;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Presto's logic and conditionals. */
final class SpecialForms {
    private SpecialForms() {}

    static Expression translate(Form form, Call call) throws DeclinedException {
        switch (form) {
            case AND:
                return connect(Function.AND, call);
            case OR:
                return connect(Function.OR, call);
            case IS_NULL:
                return Calls.test(Function.IS_NULL, call.argument(0));
            case IN:
                return Comparisons.in(call);
            case IF:
                return Calls.call(
                        Function.CASE,
                        call.type(),
                        call.argument(0),
                        call.argument(1, call.type()),
                        call.argument(2, call.type()));
            case NULL_IF:
                return Calls.call(
                        Function.CASE,
                        call.type(),
                        Comparisons.compare(Function.EQUAL, call.argument(0), call.argument(1)),
                        nullOf(call.type()),
                        call.argument(0, call.type()));
            case COALESCE:
                List<Expression> choices = new ArrayList<>();
                for (int index = 0; index < call.size(); index++) {
                    choices.add(call.argument(index, call.type()));
                }
                return Calls.call(Function.COALESCE, call.type(), choices);
            case SWITCH:
                return choice(call);
            default:
                throw new DeclinedException(
                        Reason.UNSUPPORTED_EXPRESSION, form.name().toLowerCase(Locale.ROOT));
        }
    }

    static Expression nullOf(Type type) {
        return Expressions.literal(type, Values.NULL);
    }

    /** Presto nests these in pairs, which for a long list is deeper than agents accept. */
    private static Expression connect(Function function, Call call) throws DeclinedException {
        List<Expression> terms = new ArrayList<>();
        for (Expression argument : call.arguments()) {
            terms.addAll(argument.getFunction() == function ? argument.getArgumentsList() : singletonList(argument));
        }
        return Calls.connect(function, terms);
    }

    /** The first argument is the operand, which is TRUE for a CASE without one. */
    private static Expression choice(Call call) throws DeclinedException {
        Type type = call.type();
        List<Expression> arguments = new ArrayList<>();
        Expression otherwise = nullOf(type);
        for (int index = 1; index < call.size(); index++) {
            Call branch = call.inner(index);
            if (branch.is(Form.WHEN)) {
                arguments.add(
                        call.has(0, true)
                                ? branch.argument(0)
                                : Comparisons.compare(Function.EQUAL, call.argument(0), branch.argument(0)));
                arguments.add(branch.argument(1, type));
            } else {
                otherwise = call.argument(index, type);
            }
        }
        arguments.add(otherwise);
        return Calls.call(Function.CASE, type, arguments);
    }
}
