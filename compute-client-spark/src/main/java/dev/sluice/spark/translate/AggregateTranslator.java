package dev.sluice.spark.translate;

import static dev.sluice.spark.interop.ScalaCollections.toJava;
import static dev.sluice.spark.interop.ScalaCollections.toScala;

import dev.sluice.client.DeclinedException;
import dev.sluice.protocol.Expressions;
import dev.sluice.protocol.FragmentBuilder;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.Measure;
import dev.sluice.protocol.MeasureKind;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Signatures;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Coalesce;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.expressions.aggregate.Average;
import org.apache.spark.sql.catalyst.expressions.aggregate.Count;
import org.apache.spark.sql.catalyst.expressions.aggregate.DeclarativeAggregate;
import org.apache.spark.sql.catalyst.expressions.aggregate.Max;
import org.apache.spark.sql.catalyst.expressions.aggregate.Min;
import org.apache.spark.sql.catalyst.expressions.aggregate.Sum;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.aggregate.HashAggregateExec;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/**
 * Turns a partial aggregate into keys and measures, and says how to build Spark's aggregation buffers from them. Served
 * rows then look like the partial aggregate's own, and the final aggregate merges both.
 */
final class AggregateTranslator {
    private final ScanChain chain;
    private final ExpressionTranslator expressions;
    private final FragmentBuilder fragment;
    private final List<Expression> output = new ArrayList<>();
    private int keyCount;

    AggregateTranslator(ScanChain chain, ExpressionTranslator expressions, FragmentBuilder fragment) {
        this.chain = chain;
        this.expressions = expressions;
        this.fragment = fragment;
    }

    /** Returns the aggregate's output as expressions bound to the fragment's. */
    List<Expression> translate(BaseAggregateExec aggregate) throws DeclinedException {
        if (!(aggregate instanceof HashAggregateExec)) {
            throw unsupported("only hash aggregates are pushed");
        }
        for (NamedExpression named : toJava(aggregate.groupingExpressions())) {
            Expression key = (Expression) named;
            fragment.groupBy(expressions.translate(chain.inlineProjection(key)));
            output.add(new BoundReference(keyCount++, key.dataType(), true));
        }
        for (AggregateExpression call : toJava(aggregate.aggregateExpressions())) {
            if (call.isDistinct()
                    || call.filter().isDefined()
                    || call.aggregateFunction().children().size() != 1) {
                throw unsupported(call.toString());
            }
            addBuffer(call.aggregateFunction());
        }
        requireLayout(toJava(((HashAggregateExec) aggregate).output()));
        return output;
    }

    private void addBuffer(AggregateFunction function) throws DeclinedException {
        if (function instanceof Count) {
            output.add(count(argumentOf(function)));
        } else if (function instanceof Min) {
            output.add(measure(MeasureKind.MIN, argumentOf(function), function.dataType()));
        } else if (function instanceof Max) {
            output.add(measure(MeasureKind.MAX, argumentOf(function), function.dataType()));
        } else if (function instanceof Sum) {
            addSum((Sum) function);
        } else if (function instanceof Average) {
            addAverage((Average) function);
        } else {
            throw unsupported(function.toString());
        }
    }

    /** Where NULL stands for an overflow (decimals, {@code try_sum}), no input is a zero and an is-empty flag. */
    private void addSum(Sum function) throws DeclinedException {
        Expression sum = measure(MeasureKind.SUM, argumentOf(function), function.dataType());
        if (function.aggBufferAttributes().size() == 1) {
            output.add(sum);
        } else {
            output.add(orInitial(sum, function));
            output.add(new IsNull(sum));
        }
    }

    private void addAverage(Average function) throws DeclinedException {
        dev.sluice.protocol.Expression argument = argumentOf(function);
        dev.sluice.protocol.Expression addend = Types.isInteger(argument.getType())
                ? Expressions.call(Function.CAST, Types.FLOAT64, argument)
                : argument;
        output.add(orInitial(measure(MeasureKind.SUM, addend, function.sumDataType()), function));
        output.add(count(argument));
    }

    private Expression count(dev.sluice.protocol.Expression argument) throws DeclinedException {
        if (argument.hasLiteral() && argument.getLiteral().hasInteger()) {
            return bind(fragment.measure(MeasureKind.COUNT, null, Types.INT64), DataTypes.LongType);
        }
        return measure(MeasureKind.COUNT, argument, DataTypes.LongType);
    }

    private Expression measure(MeasureKind kind, dev.sluice.protocol.Expression argument, DataType sparkType)
            throws DeclinedException {
        Type type = SparkTypes.type(sparkType);
        if (!Signatures.accepts(Measure.newBuilder()
                .setKind(kind)
                .setArgument(argument)
                .setType(type)
                .build())) {
            throw unsupported(kind + " to " + sparkType.simpleString());
        }
        return bind(fragment.measure(kind, argument, type), sparkType);
    }

    private Expression bind(int measure, DataType type) {
        return new BoundReference(keyCount + measure, type, true);
    }

    private dev.sluice.protocol.Expression argumentOf(AggregateFunction function) throws DeclinedException {
        return expressions.translate(chain.inlineProjection(function.children().head()));
    }

    /** Buffer layouts are Spark's private matter, so one that is not as expected is left alone. */
    private void requireLayout(List<Attribute> expected) throws DeclinedException {
        boolean matches = !output.isEmpty() && output.size() == expected.size();
        for (int i = 0; matches && i < output.size(); i++) {
            matches = output.get(i).dataType().equals(expected.get(i).dataType());
        }
        if (!matches) {
            throw unsupported("an unknown buffer layout");
        }
    }

    private static Expression orInitial(Expression sum, DeclarativeAggregate function) {
        return new Coalesce(toScala(Arrays.asList(sum, function.initialValues().head())));
    }

    private static DeclinedException unsupported(String detail) {
        return new DeclinedException(Reason.UNSUPPORTED_AGGREGATE, detail);
    }
}
