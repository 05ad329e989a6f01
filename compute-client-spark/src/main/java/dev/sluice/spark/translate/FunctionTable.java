package dev.sluice.spark.translate;

import dev.sluice.client.DeclinedException;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Function;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Abs;
import org.apache.spark.sql.catalyst.expressions.Add;
import org.apache.spark.sql.catalyst.expressions.AddMonths;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.CaseWhen;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Ceil;
import org.apache.spark.sql.catalyst.expressions.Coalesce;
import org.apache.spark.sql.catalyst.expressions.Concat;
import org.apache.spark.sql.catalyst.expressions.Contains;
import org.apache.spark.sql.catalyst.expressions.DateAdd;
import org.apache.spark.sql.catalyst.expressions.DateDiff;
import org.apache.spark.sql.catalyst.expressions.DateSub;
import org.apache.spark.sql.catalyst.expressions.DayOfMonth;
import org.apache.spark.sql.catalyst.expressions.DayOfWeek;
import org.apache.spark.sql.catalyst.expressions.DayOfYear;
import org.apache.spark.sql.catalyst.expressions.Divide;
import org.apache.spark.sql.catalyst.expressions.ElementAt;
import org.apache.spark.sql.catalyst.expressions.EndsWith;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Floor;
import org.apache.spark.sql.catalyst.expressions.GetArrayItem;
import org.apache.spark.sql.catalyst.expressions.GreaterThan;
import org.apache.spark.sql.catalyst.expressions.GreaterThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.InSet;
import org.apache.spark.sql.catalyst.expressions.IntegralDivide;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Length;
import org.apache.spark.sql.catalyst.expressions.LessThan;
import org.apache.spark.sql.catalyst.expressions.LessThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.Like;
import org.apache.spark.sql.catalyst.expressions.LikeAll;
import org.apache.spark.sql.catalyst.expressions.LikeAny;
import org.apache.spark.sql.catalyst.expressions.Lower;
import org.apache.spark.sql.catalyst.expressions.Month;
import org.apache.spark.sql.catalyst.expressions.Multiply;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.NotLikeAll;
import org.apache.spark.sql.catalyst.expressions.NotLikeAny;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.expressions.Quarter;
import org.apache.spark.sql.catalyst.expressions.RLike;
import org.apache.spark.sql.catalyst.expressions.Remainder;
import org.apache.spark.sql.catalyst.expressions.Round;
import org.apache.spark.sql.catalyst.expressions.StartsWith;
import org.apache.spark.sql.catalyst.expressions.StringInstr;
import org.apache.spark.sql.catalyst.expressions.StringRPad;
import org.apache.spark.sql.catalyst.expressions.StringReplace;
import org.apache.spark.sql.catalyst.expressions.StringTrim;
import org.apache.spark.sql.catalyst.expressions.StringTrimLeft;
import org.apache.spark.sql.catalyst.expressions.StringTrimRight;
import org.apache.spark.sql.catalyst.expressions.Substring;
import org.apache.spark.sql.catalyst.expressions.Subtract;
import org.apache.spark.sql.catalyst.expressions.TruncDate;
import org.apache.spark.sql.catalyst.expressions.UnaryMinus;
import org.apache.spark.sql.catalyst.expressions.UnscaledValue;
import org.apache.spark.sql.catalyst.expressions.Upper;
import org.apache.spark.sql.catalyst.expressions.WeekDay;
import org.apache.spark.sql.catalyst.expressions.Year;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;
import org.apache.spark.sql.catalyst.optimizer.NormalizeNaNAndZero;

/**
 * The Spark expressions that are pushed, one line each. The evaluation mode plays no part: ANSI, legacy and try differ
 * only where the protocol states no result, and there the agent hands the unit back.
 */
final class FunctionTable {
    /** Builds the protocol's expression for a call, or declines it. */
    interface Rule {
        Expression apply(Call call) throws DeclinedException;
    }

    private static final Map<Class<?>, Rule> RULES = new HashMap<>();
    private static final Map<String, Set<String>> SPELLINGS = new LinkedHashMap<>();

    static {
        Group logic = new Group("Logic");
        logic.add("AND", And.class, call -> LogicRules.flattened(call, Function.AND));
        logic.add("OR", Or.class, call -> LogicRules.flattened(call, Function.OR));
        logic.add("NOT", Not.class, Function.NOT);
        logic.add("IS NULL", IsNull.class, Function.IS_NULL);
        logic.add("IS NOT NULL", IsNotNull.class, call -> call.as(Function.NOT, call.as(Function.IS_NULL)));
        logic.add("CASE", CaseWhen.class, LogicRules::caseWhen);
        logic.add("if", If.class, Function.CASE);
        logic.add("coalesce", Coalesce.class, Function.COALESCE);

        Group comparisons = new Group("Comparisons");
        comparisons.add("=", EqualTo.class, Function.EQUAL);
        comparisons.add("<=>", EqualNullSafe.class, Function.NOT_DISTINCT);
        comparisons.add("<", LessThan.class, Function.LESS);
        comparisons.add("<=", LessThanOrEqual.class, Function.LESS_OR_EQUAL);
        comparisons.add(">", GreaterThan.class, Function.GREATER);
        comparisons.add(">=", GreaterThanOrEqual.class, Function.GREATER_OR_EQUAL);
        comparisons.add("IN", In.class, Function.IN);
        comparisons.add("IN", InSet.class, LogicRules::inSet);

        Group numbers = new Group("Numbers");
        numbers.add("+", Add.class, Function.ADD);
        numbers.add("-", Subtract.class, Function.SUBTRACT);
        numbers.add("-", UnaryMinus.class, call -> NumberRules.signChange(call, Function.NEGATE));
        numbers.add("*", Multiply.class, Function.MULTIPLY);
        numbers.add("/", Divide.class, Function.DIVIDE);
        numbers.add("%", Remainder.class, NumberRules::remainder);
        numbers.add("div", IntegralDivide.class, Function.INTEGER_DIVIDE);
        numbers.add("abs", Abs.class, call -> NumberRules.signChange(call, Function.ABS));
        numbers.add("round", Round.class, Function.ROUND);
        numbers.add("floor", Floor.class, Function.FLOOR);
        numbers.add("ceil", Ceil.class, Function.CEILING);
        numbers.add("cast", Cast.class, NumberRules::cast);

        Group patterns = new Group("Patterns");
        patterns.add("LIKE", Like.class, PatternRules::like);
        patterns.add("LIKE ALL", LikeAll.class, call -> PatternRules.likeEach(call, Function.AND, false));
        patterns.add("LIKE ALL", NotLikeAll.class, call -> PatternRules.likeEach(call, Function.AND, true));
        patterns.add("LIKE ANY", LikeAny.class, call -> PatternRules.likeEach(call, Function.OR, false));
        patterns.add("LIKE ANY", NotLikeAny.class, call -> PatternRules.likeEach(call, Function.OR, true));
        patterns.add("RLIKE", RLike.class, PatternRules::regex);
        patterns.add("startswith", StartsWith.class, Function.STARTS_WITH);
        patterns.add("endswith", EndsWith.class, Function.ENDS_WITH);
        patterns.add("contains", Contains.class, Function.CONTAINS);

        Group text = new Group("Text");
        text.add("substr", Substring.class, Function.SUBSTRING_CLIPPED);
        text.add("length", Length.class, Function.LENGTH);
        text.add("upper", Upper.class, Function.UPPER);
        text.add("lower", Lower.class, Function.LOWER);
        text.add("trim", StringTrim.class, Function.TRIM);
        text.add("ltrim", StringTrimLeft.class, Function.TRIM_LEFT);
        text.add("rtrim", StringTrimRight.class, Function.TRIM_RIGHT);
        text.add("rpad", StringRPad.class, TextRules::rightPad);
        text.add("concat", Concat.class, Function.CONCAT);
        text.add("replace", StringReplace.class, Function.REPLACE);
        text.add("instr", StringInstr.class, Function.POSITION);
        text.add("split_part", ElementAt.class, TextRules::elementAt);
        text.add("split(...)[i]", GetArrayItem.class, TextRules::arrayItem);

        Group dates = new Group("Dates");
        dates.add("year", Year.class, Function.YEAR);
        dates.add("quarter", Quarter.class, Function.QUARTER);
        dates.add("month", Month.class, Function.MONTH);
        dates.add("day", DayOfMonth.class, Function.DAY_OF_MONTH);
        dates.add("dayofyear", DayOfYear.class, Function.DAY_OF_YEAR);
        dates.add("dayofweek", DayOfWeek.class, DateRules::dayOfWeek);
        dates.add("weekday", WeekDay.class, DateRules::weekday);
        dates.add("date_add", DateAdd.class, DateRules::add);
        dates.add("date_sub", DateSub.class, DateRules::subtract);
        dates.add("datediff", DateDiff.class, Function.DAYS_BETWEEN);
        dates.add("add_months", AddMonths.class, Function.ADD_MONTHS);
        dates.add("trunc", TruncDate.class, DateRules::truncate);

        // Spark adds these itself, so SQL has no spelling for them.
        RULES.put(UnscaledValue.class, call -> call.as(Function.UNSCALED_VALUE));
        RULES.put(NormalizeNaNAndZero.class, call -> call.as(Function.NORMALIZE_FLOAT));
        RULES.put(StaticInvoke.class, TextRules::charPadding);
    }

    private FunctionTable() {}

    static Expression translate(Call call) throws DeclinedException {
        Rule rule = RULES.get(call.source.getClass());
        if (rule == null) {
            throw call.declined();
        }
        return rule.apply(call);
    }

    /** How SQL spells what is pushed, by group. The documentation is checked against this. */
    static Map<String, Set<String>> spellings() {
        return Collections.unmodifiableMap(SPELLINGS);
    }

    private static final class Group {
        private final Set<String> spellings = new LinkedHashSet<>();

        Group(String name) {
            SPELLINGS.put(name, spellings);
        }

        void add(String spelling, Class<?> sparkClass, Function function) {
            add(spelling, sparkClass, call -> call.as(function));
        }

        void add(String spelling, Class<?> sparkClass, Rule rule) {
            spellings.add(spelling);
            RULES.put(sparkClass, rule);
        }
    }
}
