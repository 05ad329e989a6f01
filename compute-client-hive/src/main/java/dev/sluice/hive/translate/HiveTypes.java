package dev.sluice.hive.translate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.client.DeclinedException;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.Value;
import dev.sluice.protocol.Values;
import java.math.BigDecimal;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.HiveChar;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.HiveVarchar;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.jspecify.annotations.Nullable;

/** Hive's types and values in the protocol's terms. CHAR and VARCHAR are plain text, as they are in Hive's vectors. */
public final class HiveTypes {
    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final int NANOS_PER_MICRO = 1000;

    private HiveTypes() {}

    static Type type(TypeInfo type) throws DeclinedException {
        if (type instanceof PrimitiveTypeInfo) {
            switch (((PrimitiveTypeInfo) type).getPrimitiveCategory()) {
                case BOOLEAN:
                    return Types.BOOLEAN;
                case BYTE:
                    return Types.INT8;
                case SHORT:
                    return Types.INT16;
                case INT:
                    return Types.INT32;
                case LONG:
                    return Types.INT64;
                case FLOAT:
                    return Types.FLOAT32;
                case DOUBLE:
                    return Types.FLOAT64;
                case DECIMAL:
                    return Types.decimal(((DecimalTypeInfo) type).precision(), ((DecimalTypeInfo) type).scale());
                case DATE:
                    return Types.DATE;
                case TIMESTAMP:
                    return Types.LOCAL_TIMESTAMP;
                case STRING:
                case CHAR:
                case VARCHAR:
                    return Types.STRING;
                case BINARY:
                    return Types.BINARY;
                default:
                    break;
            }
        }
        throw new DeclinedException(Reason.UNSUPPORTED_TYPE, type.getTypeName());
    }

    /** Takes the Java object that Hive has for a constant, a partition value or a join's bound. */
    public static Value value(@Nullable Object value, TypeInfo hiveType) throws DeclinedException {
        if (value == null) {
            return Values.NULL;
        }
        try {
            Value converted = convert(value, type(hiveType));
            if (converted != null && Values.fits(converted, type(hiveType))) {
                return converted;
            }
        } catch (ArithmeticException e) {
            throw new DeclinedException(Reason.UNSUPPORTED_EXPRESSION, value + " does not fit 64 bits", e);
        }
        throw new DeclinedException(Reason.UNSUPPORTED_EXPRESSION, value + " as " + hiveType);
    }

    private static @Nullable Value convert(Object value, Type type) {
        if (value instanceof Boolean) {
            return Values.ofBoolean((Boolean) value);
        }
        if (value instanceof HiveDecimal) {
            BigDecimal exact = ((HiveDecimal) value).bigDecimalValue().setScale(type.getScale());
            return Values.ofInteger(exact.unscaledValue().longValueExact());
        }
        if (value instanceof Double) {
            return Values.ofFloating((Double) value);
        }
        if (value instanceof Number && Types.isInteger(type)) {
            return Values.ofInteger(((Number) value).longValue());
        }
        if (value instanceof Date) {
            return Values.ofInteger(((Date) value).toEpochDay());
        }
        if (value instanceof Timestamp) {
            return micros((Timestamp) value);
        }
        if (value instanceof HiveChar) {
            return Values.ofText(((HiveChar) value).getStrippedValue().getBytes(UTF_8));
        }
        if (value instanceof String || value instanceof HiveVarchar) {
            return Values.ofText(value.toString().getBytes(UTF_8));
        }
        return value instanceof byte[] ? Values.ofText((byte[]) value) : null;
    }

    private static @Nullable Value micros(Timestamp time) {
        return time.getNanos() % NANOS_PER_MICRO != 0
                ? null
                : Values.ofInteger(Math.multiplyExact(time.toEpochSecond(), MICROS_PER_SECOND)
                        + time.getNanos() / NANOS_PER_MICRO);
    }
}
