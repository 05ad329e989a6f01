package dev.sluice.presto.version;

import com.facebook.presto.common.type.StandardTypes;
import com.facebook.presto.spi.function.ScalarFunction;
import com.facebook.presto.spi.function.SqlFunctionVisibility;
import com.facebook.presto.spi.function.SqlType;
import io.airlift.slice.Slice;
import io.airlift.slice.Slices;

/**
 * Makes the state of a decimal average, whose layout is private to Presto: the count before the state of the sum. Presto's
 * own functions can build it too, but take three steps for each group.
 */
public final class DecimalAverage {
    public static final String NAME = "sluice_decimal_average";

    private DecimalAverage() {}

    @ScalarFunction(value = NAME, visibility = SqlFunctionVisibility.HIDDEN)
    @SqlType(StandardTypes.VARBINARY)
    public static Slice state(@SqlType(StandardTypes.BIGINT) long count, @SqlType(StandardTypes.VARBINARY) Slice sum) {
        Slice state = Slices.allocate(Long.BYTES + sum.length());
        state.setLong(0, count);
        state.setBytes(Long.BYTES, sum);
        return state;
    }
}
