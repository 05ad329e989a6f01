package dev.sluice.spark.translate;

import static dev.sluice.spark.interop.ScalaCollections.toScala;

import dev.sluice.client.DeclinedException;
import dev.sluice.protocol.Expressions;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.MeasureKind;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Coalesce;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.expressions.aggregate.Average;
import org.apache.spark.sql.catalyst.expressions.aggregate.CentralMomentAgg;
import org.apache.spark.sql.catalyst.expressions.aggregate.Count;
import org.apache.spark.sql.catalyst.expressions.aggregate.Covariance;
import org.apache.spark.sql.catalyst.expressions.aggregate.DeclarativeAggregate;
import org.apache.spark.sql.catalyst.expressions.aggregate.Max;
import org.apache.spark.sql.catalyst.expressions.aggregate.Min;
import org.apache.spark.sql.catalyst.expressions.aggregate.PearsonCorrelation;
import org.apache.spark.sql.catalyst.expressions.aggregate.RegrIntercept;
import org.apache.spark.sql.catalyst.expressions.aggregate.RegrSlope;
import org.apache.spark.sql.catalyst.expressions.aggregate.Sum;
import org.apache.spark.sql.types.DataTypes;
import scala.Option;

/** Builds the aggregation buffer of one of Spark's functions from measures, field by field. */
final class AggregateBuffer {
    /** A count, a mean and a second moment. Skewness and kurtosis have more. */
    private static final int VARIANCE_FIELDS = 3;

    private final Measures measures;
    private final AggregateFunction function;
    private final List<dev.sluice.protocol.Expression> arguments;
    private final List<Expression> fields = new ArrayList<>();

    private AggregateBuffer(
            Measures measures, AggregateFunction function, List<dev.sluice.protocol.Expression> arguments) {
        this.measures = measures;
        this.function = function;
        this.arguments = arguments;
    }

    static List<Expression> fields(
            Measures measures, AggregateFunction function, List<dev.sluice.protocol.Expression> arguments)
            throws DeclinedException {
        AggregateBuffer buffer = new AggregateBuffer(measures, function, arguments);
        if (arguments.size() == 1) {
            buffer.addUnary(arguments.get(0));
        } else if (arguments.size() == 2) {
            buffer.addBinary();
        }
        if (buffer.fields.isEmpty()) {
            throw new DeclinedException(Reason.UNSUPPORTED_AGGREGATE, function.toString());
        }
        return buffer.fields;
    }

    private void addUnary(dev.sluice.protocol.Expression argument) throws DeclinedException {
        if (function instanceof Count) {
            fields.add(measures.count(argument));
        } else if (function instanceof Min) {
            fields.add(measures.add(MeasureKind.MIN, argument, function.dataType()));
        } else if (function instanceof Max) {
            fields.add(measures.add(MeasureKind.MAX, argument, function.dataType()));
        } else if (function instanceof Sum) {
            addSum(measures.add(MeasureKind.SUM, argument, function.dataType()));
        } else if (function instanceof Average) {
            dev.sluice.protocol.Expression addend = Types.isInteger(argument.getType())
                    ? Expressions.call(Function.CAST, Types.FLOAT64, argument)
                    : argument;
            addOrInitial(measures.add(MeasureKind.SUM, addend, ((Average) function).sumDataType()));
            fields.add(measures.count(argument));
        } else if (function instanceof CentralMomentAgg
                && function.aggBufferAttributes().size() == VARIANCE_FIELDS) {
            addVariance(argument);
        }
    }

    /** These functions skip a row in which either argument is NULL. */
    private void addBinary() throws DeclinedException {
        dev.sluice.protocol.Expression left = Measures.whereNotNull(arguments.get(1), arguments.get(0));
        dev.sluice.protocol.Expression right = Measures.whereNotNull(arguments.get(0), arguments.get(1));
        if (function instanceof Count) {
            fields.add(measures.count(right));
        } else if (function instanceof Covariance) {
            addCovariance(left, right);
        } else if (function instanceof PearsonCorrelation) {
            addCovariance(left, right);
            addOrInitial(measures.coMoment(left, left));
            addOrInitial(measures.coMoment(right, right));
        } else if (function instanceof RegrSlope || function instanceof RegrIntercept) {
            addCovariance(right, left);
            addVariance(varianceTestsBothArguments() ? right : arguments.get(1));
        }
    }

    /** Early releases of Spark 3.5 take a regression's variance of x also over the rows whose y is NULL. */
    private boolean varianceTestsBothArguments() {
        Expression update =
                ((DeclarativeAggregate) function).updateExpressions().last();
        return update.children().head() instanceof Or;
    }

    /** Where NULL stands for an overflow (decimals, {@code try_sum}), no input is a zero and an is-empty flag. */
    private void addSum(Expression sum) {
        if (function.aggBufferAttributes().size() == 1) {
            fields.add(sum);
        } else {
            addOrInitial(sum);
            fields.add(new IsNull(sum));
        }
    }

    private void addVariance(dev.sluice.protocol.Expression value) throws DeclinedException {
        addCountAndMean(value);
        addOrInitial(measures.coMoment(value, value));
    }

    private void addCovariance(dev.sluice.protocol.Expression x, dev.sluice.protocol.Expression y)
            throws DeclinedException {
        addCountAndMean(x);
        addOrInitial(measures.add(MeasureKind.MEAN, y, DataTypes.DoubleType));
        addOrInitial(measures.coMoment(x, y));
    }

    private void addCountAndMean(dev.sluice.protocol.Expression value) throws DeclinedException {
        fields.add(new Cast(measures.count(value), DataTypes.DoubleType, Option.empty()));
        addOrInitial(measures.add(MeasureKind.MEAN, value, DataTypes.DoubleType));
    }

    /** A measure without input is NULL, where Spark's field keeps the value that it started with. */
    private void addOrInitial(Expression measure) {
        Expression initial = ((DeclarativeAggregate) function).initialValues().apply(fields.size());
        fields.add(new Coalesce(toScala(Arrays.asList(measure, initial))));
    }
}
