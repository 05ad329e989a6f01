package dev.sluice.spark.translate;

import static dev.sluice.spark.interop.ScalaCollections.toJava;

import dev.sluice.client.DeclinedException;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Expressions;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.Values;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.InSet;

/** The conditions whose arguments are not simply their children. */
final class LogicRules {
    private LogicRules() {}

    /** Flattening keeps a long chain of ANDs or ORs within the protocol's depth. */
    static Expression flattened(Call call, Function function) throws DeclinedException {
        List<Expression> operands = new ArrayList<>();
        addOperands(call, operands);
        return call.as(function, operands);
    }

    static Expression caseWhen(Call call) throws DeclinedException {
        List<Expression> arguments = call.arguments();
        if (arguments.size() % 2 == 0) {
            arguments.add(Expressions.literal(call.type(), Values.NULL));
        }
        return call.as(Function.CASE, arguments);
    }

    static Expression inSet(Call call) throws DeclinedException {
        InSet source = (InSet) call.source;
        List<Expression> arguments = call.arguments();
        // Spark looks floats up in a hash set, whose equality is not that of its comparisons.
        call.require(!Types.isFloating(arguments.get(0).getType()));
        for (Object element : toJava(source.hset())) {
            arguments.add(SparkTypes.literal(element, source.child().dataType()));
        }
        return call.as(Function.IN, arguments);
    }

    private static void addOperands(Call call, List<Expression> operands) throws DeclinedException {
        for (int index = 0; index < call.childCount(); index++) {
            Call child = call.child(index);
            if (child.source.getClass() == call.source.getClass()) {
                addOperands(child, operands);
            } else {
                operands.add(child.translate());
            }
        }
    }
}
