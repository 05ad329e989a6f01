package dev.sluice.spark.translate;

import static dev.sluice.spark.interop.ScalaCollections.toJava;

import dev.sluice.client.DeclinedException;
import dev.sluice.protocol.FragmentBuilder;
import dev.sluice.protocol.Reason;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;

/**
 * Turns a partial aggregate into keys and measures, and says how to build Spark's aggregation buffers from them. Served
 * rows then look like the partial aggregate's own, and the final aggregate merges both.
 */
final class AggregateTranslator {
    private final ScanChain chain;
    private final ExpressionTranslator expressions;
    private final FragmentBuilder fragment;
    private final List<Expression> output = new ArrayList<>();
    /** What the agent evaluates for every row that passes the filter. */
    private final Set<dev.sluice.protocol.Expression> evaluated = new HashSet<>();

    AggregateTranslator(ScanChain chain, ExpressionTranslator expressions, FragmentBuilder fragment) {
        this.chain = chain;
        this.expressions = expressions;
        this.fragment = fragment;
    }

    /** Returns the aggregate's output as expressions bound to the fragment's. */
    List<Expression> translate(BaseAggregateExec aggregate) throws DeclinedException {
        for (NamedExpression named : toJava(aggregate.groupingExpressions())) {
            Expression key = (Expression) named;
            dev.sluice.protocol.Expression translated = translateInput(key);
            fragment.groupBy(translated);
            evaluated.add(translated);
            output.add(new BoundReference(output.size(), key.dataType(), true));
        }
        Measures measures = new Measures(fragment, output.size());
        for (AggregateExpression call : toJava(aggregate.aggregateExpressions())) {
            if (call.isDistinct()) {
                throw new DeclinedException(Reason.UNSUPPORTED_AGGREGATE, call.toString());
            }
            output.addAll(AggregateBuffer.fields(measures, call.aggregateFunction(), argumentsOf(call)));
        }
        requireLayout(toJava(((SparkPlan) aggregate).output()));
        keepErrorsOfProjections(measures);
        return output;
    }

    private List<dev.sluice.protocol.Expression> argumentsOf(AggregateExpression call) throws DeclinedException {
        List<dev.sluice.protocol.Expression> arguments = new ArrayList<>();
        for (Expression child : toJava(call.aggregateFunction().children())) {
            dev.sluice.protocol.Expression argument = translateInput(child);
            arguments.add(
                    call.filter().isDefined()
                            ? Measures.where(translateInput(call.filter().get()), argument)
                            : argument);
        }
        if (arguments.size() == 1) {
            evaluated.addAll(arguments);
        }
        return arguments;
    }

    /**
     * Spark evaluates a projection for every row, but inlined it may lie in a branch that few rows take. Counting it
     * makes the agent meet the same errors, and hand those units back.
     */
    private void keepErrorsOfProjections(Measures measures) throws DeclinedException {
        for (Expression computed : chain.computedValues()) {
            dev.sluice.protocol.Expression value = expressions.translate(computed);
            if (Risks.canRaise(value) && evaluated.add(value)) {
                measures.count(value);
            }
        }
    }

    private dev.sluice.protocol.Expression translateInput(Expression input) throws DeclinedException {
        return expressions.translate(chain.inlineProjections(input));
    }

    /** Buffer layouts are Spark's private matter, so one that is not as expected is left alone. */
    private void requireLayout(List<Attribute> expected) throws DeclinedException {
        boolean matches = !output.isEmpty() && output.size() == expected.size();
        for (int i = 0; matches && i < output.size(); i++) {
            matches = output.get(i).dataType().equals(expected.get(i).dataType());
        }
        if (!matches) {
            throw new DeclinedException(Reason.UNSUPPORTED_AGGREGATE, "an unknown buffer layout");
        }
    }
}
