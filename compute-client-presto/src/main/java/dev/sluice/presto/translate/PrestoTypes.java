package dev.sluice.presto.translate;

import static com.facebook.presto.common.type.BigintType.BIGINT;
import static com.facebook.presto.common.type.BooleanType.BOOLEAN;
import static com.facebook.presto.common.type.DateType.DATE;
import static com.facebook.presto.common.type.DoubleType.DOUBLE;
import static com.facebook.presto.common.type.IntegerType.INTEGER;
import static com.facebook.presto.common.type.RealType.REAL;
import static com.facebook.presto.common.type.SmallintType.SMALLINT;
import static com.facebook.presto.common.type.TimestampType.TIMESTAMP;
import static com.facebook.presto.common.type.TinyintType.TINYINT;
import static com.facebook.presto.common.type.VarbinaryType.VARBINARY;

import com.facebook.presto.common.type.CharType;
import com.facebook.presto.common.type.DecimalType;
import com.facebook.presto.common.type.Decimals;
import com.facebook.presto.common.type.Type;
import com.facebook.presto.common.type.VarcharType;
import dev.sluice.client.DeclinedException;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.Value;
import dev.sluice.protocol.Values;
import io.airlift.slice.Slice;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Presto's types and values as the protocol has them. */
public final class PrestoTypes {
    /** Presto counts milliseconds and agents count microseconds. */
    public static final long MICROS_PER_MILLI = 1_000;

    private static final Map<Type, dev.sluice.protocol.Type> SIMPLE = new HashMap<>();

    static {
        SIMPLE.put(BOOLEAN, Types.BOOLEAN);
        SIMPLE.put(TINYINT, Types.INT8);
        SIMPLE.put(SMALLINT, Types.INT16);
        SIMPLE.put(INTEGER, Types.INT32);
        SIMPLE.put(BIGINT, Types.INT64);
        SIMPLE.put(REAL, Types.FLOAT32);
        SIMPLE.put(DOUBLE, Types.FLOAT64);
        SIMPLE.put(DATE, Types.DATE);
        SIMPLE.put(TIMESTAMP, Types.TIMESTAMP);
        SIMPLE.put(VARBINARY, Types.BINARY);
    }

    private PrestoTypes() {}

    public static dev.sluice.protocol.Type type(Type type) throws DeclinedException {
        if (type instanceof DecimalType) {
            return Types.decimal(((DecimalType) type).getPrecision(), ((DecimalType) type).getScale());
        }
        dev.sluice.protocol.Type simple =
                type instanceof VarcharType || type instanceof CharType ? Types.STRING : SIMPLE.get(type);
        if (simple == null) {
            throw new DeclinedException(Reason.UNSUPPORTED_TYPE, type.getDisplayName());
        }
        return simple;
    }

    /** Takes a value in the form in which Presto holds one of that type. */
    public static Value value(@Nullable Object value, Type type) throws DeclinedException {
        if (value == null) {
            return Values.NULL;
        }
        if (value instanceof Boolean) {
            return Values.ofBoolean((Boolean) value);
        }
        if (value instanceof Double) {
            return Values.ofFloating((Double) value);
        }
        if (value instanceof Slice && !(type instanceof DecimalType)) {
            return Values.ofText(((Slice) value).getBytes());
        }
        try {
            long number = value instanceof Slice
                    ? Decimals.decodeUnscaledValue((Slice) value).longValueExact()
                    : (Long) value;
            return type.equals(REAL)
                    ? Values.ofFloating(Float.intBitsToFloat((int) number))
                    : Values.ofInteger(type.equals(TIMESTAMP) ? Math.multiplyExact(number, MICROS_PER_MILLI) : number);
        } catch (ArithmeticException e) {
            throw new DeclinedException(Reason.UNSUPPORTED_EXPRESSION, "a constant of more than 64 bits");
        }
    }
}
