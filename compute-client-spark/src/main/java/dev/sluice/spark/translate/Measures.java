package dev.sluice.spark.translate;

import dev.sluice.client.DeclinedException;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Expressions;
import dev.sluice.protocol.FragmentBuilder;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.Measure;
import dev.sluice.protocol.MeasureKind;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Signatures;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.Values;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/** Adds measures to a fragment, and refers to their results as Spark expressions over the fragment's output. */
final class Measures {
    private final FragmentBuilder fragment;
    private final int keyCount;

    Measures(FragmentBuilder fragment, int keyCount) {
        this.fragment = fragment;
        this.keyCount = keyCount;
    }

    /** The value in the rows where the condition is true, and NULL, which measures skip, in the others. */
    static Expression where(Expression condition, Expression value) {
        Type type = value.getType();
        return Expressions.call(Function.CASE, type, condition, value, Expressions.literal(type, Values.NULL));
    }

    static Expression whereNotNull(Expression other, Expression value) {
        Type type = value.getType();
        Expression isNull = Expressions.call(Function.IS_NULL, Types.BOOLEAN, other);
        return Expressions.call(Function.CASE, type, isNull, Expressions.literal(type, Values.NULL), value);
    }

    BoundReference count(Expression argument) throws DeclinedException {
        if (argument.hasLiteral() && !Values.isNull(argument.getLiteral())) {
            return add(Measure.newBuilder().setKind(MeasureKind.COUNT), DataTypes.LongType);
        }
        return add(MeasureKind.COUNT, argument, DataTypes.LongType);
    }

    BoundReference coMoment(Expression first, Expression second) throws DeclinedException {
        return add(
                Measure.newBuilder()
                        .setKind(MeasureKind.CO_MOMENT)
                        .setArgument(first)
                        .setSecondArgument(second),
                DataTypes.DoubleType);
    }

    BoundReference add(MeasureKind kind, Expression argument, DataType type) throws DeclinedException {
        return add(Measure.newBuilder().setKind(kind).setArgument(argument), type);
    }

    private BoundReference add(Measure.Builder untyped, DataType type) throws DeclinedException {
        Measure measure = untyped.setType(SparkTypes.type(type)).build();
        if (!Signatures.accepts(measure)) {
            throw new DeclinedException(Reason.UNSUPPORTED_AGGREGATE, measure.getKind() + " to " + type.simpleString());
        }
        return new BoundReference(keyCount + fragment.measure(measure), type, true);
    }
}
