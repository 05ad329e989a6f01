package dev.sluice.presto.translate;

import static com.facebook.presto.common.type.DateType.DATE;
import static java.util.Objects.requireNonNull;

import com.facebook.presto.common.function.OperatorType;
import com.facebook.presto.common.type.CharType;
import dev.sluice.client.DeclinedException;
import dev.sluice.client.expression.Calls;
import dev.sluice.client.expression.IeeeComparisons;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** The functions and operators that are pushed. The protocol's signatures decline their overloads for other types. */
final class FunctionTable {
    private interface Rule {
        Expression translate(Call call) throws DeclinedException;
    }

    private static final Map<String, Rule> RULES = new HashMap<>();

    /** Any other function sees or orders a CHAR's padding. */
    private static final Set<String> TAKE_CHAR = new HashSet<>();

    static {
        add("not", plain(Function.NOT));
        addForCharToo(name(OperatorType.EQUAL), Comparisons::equal);
        addForCharToo(name(OperatorType.NOT_EQUAL), Comparisons::notEqual);
        addForCharToo(name(OperatorType.IS_DISTINCT_FROM), Comparisons::distinct);
        add(name(OperatorType.LESS_THAN), comparison(Function.LESS));
        add(name(OperatorType.LESS_THAN_OR_EQUAL), comparison(Function.LESS_OR_EQUAL));
        add(name(OperatorType.GREATER_THAN), comparison(Function.GREATER));
        add(name(OperatorType.GREATER_THAN_OR_EQUAL), comparison(Function.GREATER_OR_EQUAL));
        add(name(OperatorType.BETWEEN), Comparisons::between);
        add("is_nan", call -> IeeeComparisons.isNaN(call.argument(0)));

        add(
                name(OperatorType.ADD),
                call -> call.prestoType().equals(DATE)
                        ? DateRules.shift(call, 1)
                        : plain(Function.ADD).translate(call));
        add(
                name(OperatorType.SUBTRACT),
                call -> call.prestoType().equals(DATE)
                        ? DateRules.shift(call, -1)
                        : plain(Function.SUBTRACT).translate(call));
        add(name(OperatorType.MULTIPLY), plain(Function.MULTIPLY));
        add(
                name(OperatorType.DIVIDE),
                call -> plain(Types.isInteger(call.type()) ? Function.INTEGER_DIVIDE : Function.DIVIDE)
                        .translate(call));
        add(name(OperatorType.MODULUS) + " mod", plain(Function.REMAINDER));
        add(name(OperatorType.NEGATION), ofOwnType(Function.NEGATE));
        add("abs", ofOwnType(Function.ABS));
        add("floor", ofDecimal(Function.FLOOR));
        add("ceil ceiling", ofDecimal(Function.CEILING));
        add("round", FunctionTable::round);
        addForCharToo(name(OperatorType.CAST) + " try_cast", Casts::translate);

        addForCharToo("like", TextRules::like);
        add("substr substring", TextRules::substring);
        add("split_part", TextRules::splitPart);
        add("length", counting(Function.LENGTH));
        add("strpos", counting(Function.POSITION));
        add("upper", plain(Function.UPPER));
        add("lower", plain(Function.LOWER));
        add("concat", plain(Function.CONCAT));
        add("replace", plain(Function.REPLACE));
        add("starts_with", plain(Function.STARTS_WITH));
        add("ends_with", plain(Function.ENDS_WITH));

        add("year", counting(Function.YEAR));
        add("quarter", counting(Function.QUARTER));
        add("month", counting(Function.MONTH));
        add("day day_of_month", counting(Function.DAY_OF_MONTH));
        add("doy day_of_year", counting(Function.DAY_OF_YEAR));
        add("dow day_of_week", counting(Function.ISO_DAY_OF_WEEK));
        add("date_add", DateRules::add);
        add("date_diff", DateRules::difference);
        add("date_trunc", DateRules::truncate);
    }

    private FunctionTable() {}

    static Expression translate(Call call) throws DeclinedException {
        String name = call.name();
        Rule rule = RULES.get(name);
        Calls.require(rule != null, "no such function on agents");
        for (int index = 0; index < call.size(); index++) {
            Calls.require(
                    TAKE_CHAR.contains(name) || !(call.inner(index).prestoType() instanceof CharType),
                    "a function of a CHAR");
        }
        return requireNonNull(rule).translate(call);
    }

    /** Names are separated by spaces. */
    private static void add(String names, Rule rule) {
        Arrays.stream(names.split(" ")).forEach(name -> RULES.put(name, rule));
    }

    private static void addForCharToo(String names, Rule rule) {
        add(names, rule);
        Collections.addAll(TAKE_CHAR, names.split(" "));
    }

    private static String name(OperatorType operator) {
        return operator.getFunctionName().getObjectName();
    }

    private static Rule plain(Function function) {
        return call -> Calls.call(function, call.type(), call.arguments());
    }

    private static Rule comparison(Function function) {
        return call -> Comparisons.compare(function, call.argument(0), call.argument(1));
    }

    private static Rule ofOwnType(Function function) {
        return call -> Calls.call(function, call.type(), call.argument(0, call.type()));
    }

    /** Agents give an INT32 where Presto has a BIGINT. */
    private static Rule counting(Function function) {
        return call -> Casts.convert(Calls.call(function, Types.INT32, call.arguments()), call.type());
    }

    /** Presto's result for a double is a double, and the agents' is an integer. */
    private static Rule ofDecimal(Function function) {
        return call -> {
            Calls.require(Types.isDecimal(call.type()), call.name() + " of that type");
            return plain(function).translate(call);
        };
    }

    /** Presto gives 0 without looking if no digit is kept, and rounds a double in binary. */
    private static Expression round(Call call) throws DeclinedException {
        Expression number = call.argument(0);
        Type type = number.getType();
        long digits = call.size() > 1 ? call.number(1) : 0;
        Calls.require(
                Types.isDecimal(type) && type.getPrecision() - type.getScale() + digits > 0, "round of that type");
        return Calls.call(Function.ROUND, call.type(), number, Calls.integer(digits));
    }
}
