package dev.sluice.spark.join;

import static dev.sluice.spark.interop.ScalaCollections.toJava;
import static java.util.Collections.emptyList;

import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Add;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.CaseWhen;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Coalesce;
import org.apache.spark.sql.catalyst.expressions.Divide;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.InSet;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.MakeDecimal;
import org.apache.spark.sql.catalyst.expressions.Multiply;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.Subtract;
import org.apache.spark.sql.catalyst.expressions.UnscaledValue;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.Average;
import org.apache.spark.sql.catalyst.expressions.aggregate.Count;
import org.apache.spark.sql.catalyst.expressions.aggregate.Max;
import org.apache.spark.sql.catalyst.expressions.aggregate.Min;
import org.apache.spark.sql.catalyst.expressions.aggregate.Sum;
import org.apache.spark.sql.catalyst.plans.physical.HashPartitioning;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;

/**
 * Tells what raises no error on any input. A sum may still overflow on part of a group and not on the whole, but then
 * it also does so on the whole in some order of its rows.
 */
final class Harmless {
    private static final List<Class<?>> TOTAL = Arrays.asList(
            Attribute.class,
            Literal.class,
            Alias.class,
            SortOrder.class,
            HashPartitioning.class,
            And.class,
            Or.class,
            Not.class,
            IsNull.class,
            IsNotNull.class,
            BinaryComparison.class,
            In.class,
            InSet.class,
            Coalesce.class,
            If.class,
            CaseWhen.class,
            UnscaledValue.class,
            MakeDecimal.class);

    private static final List<Class<?>> PLAIN_AGGREGATES =
            Arrays.asList(Count.class, Sum.class, Average.class, Min.class, Max.class);

    private Harmless() {}

    /** An aggregate's arguments are not looked at: it is they that see fewer rows, never wrong ones. */
    static boolean isOperator(SparkPlan node) {
        if (!(node instanceof BaseAggregateExec)) {
            return node.expressions().forall(Harmless::isExpression);
        }
        BaseAggregateExec aggregate = (BaseAggregateExec) node;
        List<AggregateExpression> calls = toJava(aggregate.aggregateExpressions());
        return calls.stream().allMatch(call -> isAny(call.aggregateFunction(), PLAIN_AGGREGATES))
                && aggregate.groupingExpressions().forall(group -> isExpression((Expression) group))
                && aggregate.resultExpressions().forall(result -> isExpression((Expression) result, calls));
    }

    static boolean isExpression(Expression expression) {
        return isExpression(expression, emptyList());
    }

    private static boolean isExpression(Expression expression, List<AggregateExpression> calls) {
        if (calls.stream().anyMatch(call -> restoresAverage(expression, call))) {
            return true;
        }
        return (isAny(expression, TOTAL) || staysInRange(expression))
                && expression.children().forall(part -> isExpression(part, calls));
    }

    private static boolean staysInRange(Expression expression) {
        if (expression instanceof Cast) {
            return Cast.canUpCast(((Cast) expression).child().dataType(), expression.dataType());
        }
        if (expression instanceof Add || expression instanceof Subtract || expression instanceof Multiply) {
            // Spark gives a decimal result all the digits that it can need, until it runs out of them.
            DataType type = expression.dataType();
            return type instanceof DecimalType
                    ? ((DecimalType) type).precision() < DecimalType.MAX_PRECISION()
                    : type.equals(DataTypes.DoubleType);
        }
        return false;
    }

    /** Spark averages a short decimal as {@code cast(avg(UnscaledValue(x)) / 10^scale as decimal)}, which fits as x does. */
    private static boolean restoresAverage(Expression expression, AggregateExpression call) {
        if (!(expression instanceof Cast
                && expression.dataType() instanceof DecimalType
                && expression.children().head() instanceof Divide
                && call.aggregateFunction() instanceof Average
                && call.aggregateFunction().children().head() instanceof UnscaledValue)) {
            return false;
        }
        Divide divide = (Divide) expression.children().head();
        UnscaledValue argument =
                (UnscaledValue) call.aggregateFunction().children().head();
        DecimalType from = (DecimalType) argument.child().dataType();
        return divide.left().semanticEquals(call.resultAttribute())
                && divide.right().equals(new Literal(Math.pow(10, from.scale()), DataTypes.DoubleType))
                && Cast.canUpCast(from, expression.dataType());
    }

    private static boolean isAny(Expression expression, List<Class<?>> classes) {
        return classes.stream().anyMatch(type -> type.isInstance(expression));
    }
}
