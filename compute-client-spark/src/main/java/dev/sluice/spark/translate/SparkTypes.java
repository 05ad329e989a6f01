package dev.sluice.spark.translate;

import dev.sluice.client.DeclinedException;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Expressions;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.Value;
import dev.sluice.protocol.Values;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Spark's types and values in the protocol's terms. */
public final class SparkTypes {
    private static final Map<DataType, Type> SIMPLE = new HashMap<>();

    static {
        SIMPLE.put(DataTypes.BooleanType, Types.BOOLEAN);
        SIMPLE.put(DataTypes.ByteType, Types.INT8);
        SIMPLE.put(DataTypes.ShortType, Types.INT16);
        SIMPLE.put(DataTypes.IntegerType, Types.INT32);
        SIMPLE.put(DataTypes.LongType, Types.INT64);
        SIMPLE.put(DataTypes.FloatType, Types.FLOAT32);
        SIMPLE.put(DataTypes.DoubleType, Types.FLOAT64);
        SIMPLE.put(DataTypes.DateType, Types.DATE);
        SIMPLE.put(DataTypes.TimestampType, Types.TIMESTAMP);
        SIMPLE.put(DataTypes.TimestampNTZType, Types.LOCAL_TIMESTAMP);
        SIMPLE.put(DataTypes.BinaryType, Types.BINARY);
        // A string type with another collation, or with a length, is not equal to this one.
        SIMPLE.put(DataTypes.StringType, Types.STRING);
    }

    private SparkTypes() {}

    static Type type(DataType sparkType) throws DeclinedException {
        Type type = sparkType instanceof DecimalType
                ? Types.decimal(((DecimalType) sparkType).precision(), ((DecimalType) sparkType).scale())
                : SIMPLE.get(sparkType);
        if (type == null || !Types.isValid(type)) {
            throw new DeclinedException(Reason.UNSUPPORTED_TYPE, sparkType.simpleString());
        }
        return type;
    }

    static Expression literal(@Nullable Object value, DataType sparkType) throws DeclinedException {
        try {
            return Expressions.literal(type(sparkType), value(value, sparkType));
        } catch (ArithmeticException e) {
            throw new DeclinedException(Reason.UNSUPPORTED_EXPRESSION, "a decimal literal beyond 64 bits", e);
        }
    }

    /**
     * Converts a value in Spark's internal form, of a type that {@link #type} accepts.
     *
     * @throws ArithmeticException for a decimal whose digits do not fit a {@code long}
     */
    public static Value value(@Nullable Object value, DataType sparkType) {
        if (value == null) {
            return Values.NULL;
        }
        if (value instanceof Boolean) {
            return Values.ofBoolean((Boolean) value);
        }
        if (value instanceof Double || value instanceof Float) {
            return Values.ofFloating(((Number) value).doubleValue());
        }
        if (value instanceof byte[]) {
            return Values.ofText((byte[]) value);
        }
        if (value instanceof UTF8String) {
            return Values.ofText(((UTF8String) value).getBytes());
        }
        if (value instanceof Decimal) {
            int scale = ((DecimalType) sparkType).scale();
            BigInteger digits =
                    ((Decimal) value).toJavaBigDecimal().setScale(scale).unscaledValue();
            return Values.ofInteger(digits.longValueExact());
        }
        return Values.ofInteger(((Number) value).longValue());
    }
}
