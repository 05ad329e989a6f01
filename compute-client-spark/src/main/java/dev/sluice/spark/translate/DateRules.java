package dev.sluice.spark.translate;

import dev.sluice.client.DeclinedException;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Expressions;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.Types;
import java.util.Locale;
import org.apache.spark.unsafe.types.UTF8String;

/** The date functions that Spark numbers or spells otherwise than the protocol. */
final class DateRules {
    private static final int DAYS_PER_WEEK = 7;

    private DateRules() {}

    /** Sunday is 1. */
    static Expression dayOfWeek(Call call) throws DeclinedException {
        Expression sinceSunday =
                call.as(Function.REMAINDER, call.as(Function.ISO_DAY_OF_WEEK), Call.integer(DAYS_PER_WEEK));
        return call.as(Function.ADD, sinceSunday, Call.integer(1));
    }

    /** Monday is 0. */
    static Expression weekday(Call call) throws DeclinedException {
        return call.as(Function.SUBTRACT, call.as(Function.ISO_DAY_OF_WEEK), Call.integer(1));
    }

    static Expression add(Call call) throws DeclinedException {
        return call.as(Function.ADD_DAYS, call.argument(0), days(call));
    }

    static Expression subtract(Call call) throws DeclinedException {
        return call.as(Function.ADD_DAYS, call.argument(0), Expressions.call(Function.NEGATE, Types.INT32, days(call)));
    }

    static Expression truncate(Call call) throws DeclinedException {
        switch (call.literal(1, UTF8String.class).toString().toUpperCase(Locale.ROOT)) {
            case "WEEK":
                return call.as(Function.START_OF_WEEK, call.argument(0));
            case "MM":
            case "MON":
            case "MONTH":
                return call.as(Function.START_OF_MONTH, call.argument(0));
            case "QUARTER":
                return call.as(Function.START_OF_QUARTER, call.argument(0));
            case "YY":
            case "YYYY":
            case "YEAR":
                return call.as(Function.START_OF_YEAR, call.argument(0));
            default:
                throw call.declined();
        }
    }

    /** Spark takes a tinyint or smallint here without a cast. */
    private static Expression days(Call call) throws DeclinedException {
        Expression days = call.argument(1);
        call.require(Types.isInteger(days.getType()));
        return days.getType().equals(Types.INT32) ? days : Expressions.call(Function.CAST, Types.INT32, days);
    }
}
