package dev.sluice.presto.translate;

import static com.facebook.presto.common.type.DateType.DATE;
import static java.util.Objects.requireNonNull;

import com.facebook.presto.common.type.StandardTypes;
import dev.sluice.client.DeclinedException;
import dev.sluice.client.expression.Calls;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Expressions;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.Values;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Presto's functions that take a unit and a DATE. */
final class DateRules {
    private static final long MILLIS_PER_DAY = 86_400_000;
    private static final Map<String, Function> STARTS = new HashMap<>();

    static {
        STARTS.put("week", Function.START_OF_WEEK);
        STARTS.put("month", Function.START_OF_MONTH);
        STARTS.put("quarter", Function.START_OF_QUARTER);
        STARTS.put("year", Function.START_OF_YEAR);
    }

    private DateRules() {}

    static Expression add(Call call) throws DeclinedException {
        String unit = unit(call);
        Calls.require(unit.equals("day") || unit.equals("month"), "the unit " + unit);
        return Calls.call(
                unit.equals("day") ? Function.ADD_DAYS : Function.ADD_MONTHS,
                call.type(),
                call.argument(2),
                call.argument(1, Types.INT32));
    }

    static Expression difference(Call call) throws DeclinedException {
        Calls.require(unit(call).equals("day"), "the unit " + unit(call));
        return Casts.convert(
                Calls.call(Function.DAYS_BETWEEN, Types.INT32, call.argument(2), call.argument(1)), call.type());
    }

    static Expression truncate(Call call) throws DeclinedException {
        Function start = STARTS.get(unit(call));
        Calls.require(start != null, "the unit " + unit(call));
        return Calls.call(requireNonNull(start), call.type(), call.argument(1));
    }

    /** A date plus or minus a constant interval. */
    static Expression shift(Call call, int sign) throws DeclinedException {
        boolean inMonths =
                call.inner(1).prestoType().getTypeSignature().getBase().equals(StandardTypes.INTERVAL_YEAR_TO_MONTH);
        Calls.require(
                call.inner(0).prestoType().equals(DATE) && (inMonths || call.number(1) % MILLIS_PER_DAY == 0),
                "that interval");
        Expression amount = Expressions.literal(
                Types.INT64, Values.ofInteger(sign * call.number(1) / (inMonths ? 1 : MILLIS_PER_DAY)));
        return Calls.call(
                inMonths ? Function.ADD_MONTHS : Function.ADD_DAYS,
                Types.DATE,
                call.argument(0),
                Casts.convert(amount, Types.INT32));
    }

    private static String unit(Call call) throws DeclinedException {
        return call.text(0).toLowerCase(Locale.ENGLISH);
    }
}
