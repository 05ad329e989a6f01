package dev.sluice.spark.translate;

import dev.sluice.client.DeclinedException;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;
import java.math.MathContext;

/** The numeric expressions whose translation depends on their types. */
final class NumberRules {
    private NumberRules() {}

    static Expression cast(Call call) throws DeclinedException {
        Expression value = call.argument(0);
        Type from = value.getType();
        if (from.equals(call.type())) {
            return value;
        }
        boolean truncates = Types.isInteger(call.type()) && (Types.isFloating(from) || Types.isDecimal(from));
        return call.as(truncates ? Function.CAST_TRUNCATING : Function.CAST, value);
    }

    /** Spark negates a decimal through Scala's {@code BigDecimal}, which rounds it to 34 digits. */
    static Expression signChange(Call call, Function function) throws DeclinedException {
        call.require(call.type().getPrecision() <= MathContext.DECIMAL128.getPrecision());
        return call.as(function);
    }

    /** Spark fails when the whole quotient of two decimals has more digits than it computes with. */
    static Expression remainder(Call call) throws DeclinedException {
        Expression remainder = call.as(Function.REMAINDER);
        Type dividend = remainder.getArguments(0).getType();
        Type divisor = remainder.getArguments(1).getType();
        call.require(dividend.getPrecision() - dividend.getScale() + divisor.getScale() <= Types.MAX_DECIMAL_PRECISION);
        return remainder;
    }
}
