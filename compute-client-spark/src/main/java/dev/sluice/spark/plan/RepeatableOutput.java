package dev.sluice.spark.plan;

import static dev.sluice.spark.interop.ScalaCollections.toJava;
import static dev.sluice.spark.interop.ScalaCollections.toScala;

import dev.sluice.client.DeclinedException;
import dev.sluice.protocol.Reason;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.PartialMerge$;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.aggregate.HashAggregateExec;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.internal.SQLConf$;
import org.apache.spark.sql.types.DataTypes;
import scala.Option;

/**
 * Spark can compare the checksum of a map task's output with that of its earlier attempt, and may fail the job if they
 * differ. A task must then shuffle the same rows whichever of its units agents serve.
 */
final class RepeatableOutput {
    private static final String SETTING = "spark.sql.shuffle.orderIndependentChecksum.enableFullRetryOnMismatch";

    private RepeatableOutput() {}

    static boolean isRequired(SQLConf conf) {
        return SQLConf$.MODULE$.containsConfigKey(SETTING)
                && Boolean.parseBoolean(conf.getConfString(SETTING).trim());
    }

    /** Declines, if output must be repeatable, a partial aggregate whose merged states would still differ. */
    static void requireMergeable(SparkPlan aggregate) throws DeclinedException {
        if (isRequired(aggregate.conf())
                && (!(aggregate instanceof HashAggregateExec)
                        || ((HashAggregateExec) aggregate)
                                .aggregateBufferAttributes()
                                .exists(state -> state.dataType().equals(DataTypes.DoubleType)))) {
            throw new DeclinedException(Reason.UNSUPPORTED_AGGREGATE, "its states must be repeatable under " + SETTING);
        }
    }

    /** Leaves one row for each group of a task, as the partial aggregate by itself does. */
    static SparkPlan merge(BaseAggregateExec partial, SparkPlan states) {
        List<NamedExpression> keys = new ArrayList<>();
        partial.groupingExpressions().foreach(key -> keys.add(key.toAttribute()));
        List<AggregateExpression> calls = toJava(partial.aggregateExpressions());
        calls.replaceAll(call -> call.copy(
                call.aggregateFunction(), PartialMerge$.MODULE$, call.isDistinct(), Option.empty(), call.resultId()));
        return new HashAggregateExec(
                Option.empty(),
                false,
                Option.empty(),
                toScala(keys),
                toScala(calls),
                partial.aggregateAttributes(),
                keys.size(),
                partial.resultExpressions(),
                states);
    }
}
