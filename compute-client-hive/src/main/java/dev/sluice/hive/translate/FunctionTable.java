package dev.sluice.hive.translate;

import dev.sluice.client.DeclinedException;
import dev.sluice.client.expression.Calls;
import dev.sluice.hive.version.HiveVersions;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Expressions;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.udf.UDFDayOfMonth;
import org.apache.hadoop.hive.ql.udf.UDFLike;
import org.apache.hadoop.hive.ql.udf.UDFMonth;
import org.apache.hadoop.hive.ql.udf.UDFSubstr;
import org.apache.hadoop.hive.ql.udf.UDFToByte;
import org.apache.hadoop.hive.ql.udf.UDFToDouble;
import org.apache.hadoop.hive.ql.udf.UDFToInteger;
import org.apache.hadoop.hive.ql.udf.UDFToLong;
import org.apache.hadoop.hive.ql.udf.UDFToShort;
import org.apache.hadoop.hive.ql.udf.UDFYear;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFAbs;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBetween;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBridge;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFCoalesce;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFConcat;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFDateAdd;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFDateDiff;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFDateSub;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFIf;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFIn;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFLTrim;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFLength;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFLower;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPAnd;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPDivide;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqual;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqualNS;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqualOrGreaterThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqualOrLessThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPGreaterThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPLessThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPMinus;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPMod;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPMultiply;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPNegative;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPNot;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPNotEqual;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPNotNull;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPNull;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPOr;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPPlus;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFRTrim;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFToChar;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFToDecimal;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFToVarchar;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFTrim;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFUpper;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFWhen;
import org.apache.hadoop.hive.serde2.typeinfo.BaseCharTypeInfo;
import org.jspecify.annotations.Nullable;

/** The functions that are pushed, by the class that implements them, so that a user's function of that name is not. */
final class FunctionTable {
    interface Rule {
        Expression translate(Call call) throws DeclinedException;
    }

    private static final int MAX_DECIMAL_64_PRECISION = 18;
    private static final Map<String, Rule> RULES = new HashMap<>();

    static {
        add(GenericUDFOPAnd.class, call -> Calls.connect(Function.AND, call.terms()));
        add(GenericUDFOPOr.class, call -> Calls.connect(Function.OR, call.terms()));
        add(GenericUDFOPNot.class, plain(Function.NOT));
        add(GenericUDFOPNull.class, plain(Function.IS_NULL));
        add(
                GenericUDFOPNotNull.class,
                call -> Calls.test(Function.NOT, Calls.test(Function.IS_NULL, call.argument(0))));
        add(GenericUDFWhen.class, FunctionTable::choice);
        add(GenericUDFIf.class, FunctionTable::choice);
        add(GenericUDFCoalesce.class, inResultType(Function.COALESCE));

        add(GenericUDFOPEqual.class, call -> Comparisons.compare(Function.EQUAL, call));
        add(GenericUDFOPLessThan.class, call -> Comparisons.compare(Function.LESS, call));
        add(GenericUDFOPEqualOrLessThan.class, call -> Comparisons.compare(Function.LESS_OR_EQUAL, call));
        add(GenericUDFOPGreaterThan.class, call -> Comparisons.compare(Function.GREATER, call));
        add(GenericUDFOPEqualOrGreaterThan.class, call -> Comparisons.compare(Function.GREATER_OR_EQUAL, call));
        add(GenericUDFOPNotEqual.class, Comparisons::notEqual);
        add(GenericUDFOPEqualNS.class, Comparisons::notDistinct);
        add(GenericUDFBetween.class, Comparisons::between);
        add(GenericUDFIn.class, Comparisons::in);

        add(GenericUDFOPPlus.class, arithmetic(Function.ADD));
        add(GenericUDFOPMinus.class, arithmetic(Function.SUBTRACT));
        add(GenericUDFOPMultiply.class, arithmetic(Function.MULTIPLY));
        add(GenericUDFOPDivide.class, arithmetic(Function.DIVIDE));
        add(GenericUDFOPMod.class, arithmetic(Function.REMAINDER));
        add(GenericUDFOPNegative.class, plain(Function.NEGATE));
        add(GenericUDFAbs.class, inResultType(Function.ABS));

        for (Class<?> cast : Arrays.asList(
                UDFToByte.class,
                UDFToShort.class,
                UDFToInteger.class,
                UDFToLong.class,
                UDFToDouble.class,
                GenericUDFToDecimal.class,
                GenericUDFToChar.class,
                GenericUDFToVarchar.class)) {
            add(cast, FunctionTable::cast);
        }
        RULES.put(HiveVersions.castToString(), FunctionTable::cast);

        add(UDFSubstr.class, FunctionTable::substring);
        add(UDFLike.class, FunctionTable::like);
        add(GenericUDFLength.class, plain(Function.LENGTH));
        add(GenericUDFUpper.class, unbounded(Function.UPPER));
        add(GenericUDFLower.class, unbounded(Function.LOWER));
        add(GenericUDFConcat.class, unbounded(Function.CONCAT));
        add(GenericUDFTrim.class, plain(Function.TRIM));
        add(GenericUDFLTrim.class, plain(Function.TRIM_LEFT));
        add(GenericUDFRTrim.class, plain(Function.TRIM_RIGHT));

        add(UDFYear.class, plain(Function.YEAR));
        add(UDFMonth.class, plain(Function.MONTH));
        add(UDFDayOfMonth.class, plain(Function.DAY_OF_MONTH));
        add(GenericUDFDateDiff.class, plain(Function.DAYS_BETWEEN));
        add(GenericUDFDateAdd.class, call -> addDays(call, call.argument(1, Types.INT32)));
        add(
                GenericUDFDateSub.class,
                call -> addDays(call, Calls.call(Function.NEGATE, Types.INT32, call.argument(1, Types.INT32))));
    }

    private FunctionTable() {}

    static @Nullable Rule rule(GenericUDF function) {
        return RULES.get(
                function instanceof GenericUDFBridge
                        ? ((GenericUDFBridge) function).getUdfClassName()
                        : function.getClass().getName());
    }

    private static void add(Class<?> function, Rule rule) {
        RULES.put(function.getName(), rule);
    }

    private static Rule plain(Function function) {
        return call -> Calls.call(function, call.type(), call.arguments());
    }

    private static Rule unbounded(Function function) {
        return call -> {
            Calls.require(!(call.hiveType() instanceof BaseCharTypeInfo), "a result of type " + call.hiveType());
            return plain(function).translate(call);
        };
    }

    private static Rule inResultType(Function function) {
        return call -> {
            List<Expression> arguments = new ArrayList<>();
            for (Expression argument : call.arguments()) {
                arguments.add(Conversions.convert(argument, call.type()));
            }
            return Calls.call(function, call.type(), arguments);
        };
    }

    /**
     * Hive rounds a decimal result twice, to 38 digits and then to its type, and agents round once. That is the same if the
     * result is exact. It is for a quotient too if the digits that are cut off outnumber the divisor's, since the first
     * rounding then cannot make a tie.
     */
    private static Rule arithmetic(Function function) {
        return call -> {
            Type type = call.type();
            if (!Types.isDecimal(type)) {
                return inResultType(function).translate(call);
            }
            Expression left = Conversions.asDecimal(call.argument(0));
            Expression right = Conversions.asDecimal(call.argument(1));
            int leftScale = left.getType().getScale();
            int rightScale = right.getType().getScale();
            int exactScale = function == Function.MULTIPLY ? leftScale + rightScale : Math.max(leftScale, rightScale);
            Calls.require(
                    function == Function.DIVIDE
                            ? type.getPrecision() + right.getType().getPrecision() < Types.MAX_DECIMAL_PRECISION
                            : type.getScale() >= exactScale,
                    "a rounded decimal result");
            Calls.require(
                    type.getPrecision() > MAX_DECIMAL_64_PRECISION || keepsScale(function, type, left, right),
                    "a short decimal result that Hive may scale wrongly");
            return Calls.call(function, type, left, right);
        };
    }

    /** Hive's arithmetic on 64-bit decimals overlooks a divisor's other scale, and a factor's trailing zeros. */
    private static boolean keepsScale(Function function, Type result, Expression left, Expression right) {
        if (function == Function.DIVIDE) {
            return right.hasLiteral()
                    || left.getType().getScale() == right.getType().getScale();
        }
        // A constant's type may have lost the zeros that the result's still counts.
        boolean scalesAddUp =
                result.getScale() == left.getType().getScale() + right.getType().getScale();
        return function != Function.MULTIPLY || (scalesAddUp && !endsInZero(left) && !endsInZero(right));
    }

    private static boolean endsInZero(Expression factor) {
        return factor.hasLiteral()
                && factor.getType().getScale() > 0
                && factor.getLiteral().getInteger() % 10 == 0;
    }

    private static Expression cast(Call call) throws DeclinedException {
        return Conversions.bounded(call.argument(0, call.type()), call.hiveType());
    }

    private static Expression choice(Call call) throws DeclinedException {
        Type type = call.type();
        List<Expression> arguments = new ArrayList<>();
        for (int index = 0; index < call.size(); index++) {
            boolean isCondition = index % 2 == 0 && index < call.size() - 1;
            arguments.add(call.argument(index, isCondition ? Types.BOOLEAN : type));
        }
        if (arguments.size() % 2 == 0) {
            arguments.add(Expressions.literal(type, Values.NULL));
        }
        return Calls.call(Function.CASE, type, arguments);
    }

    /** Hive does not clip a window that starts before the text, so a position from the end is not pushed. */
    private static Expression substring(Call call) throws DeclinedException {
        int position = call.constant(1, Integer.class);
        int length = call.size() > 2 ? call.constant(2, Integer.class) : Integer.MAX_VALUE;
        Calls.require(position >= 0 && length > 0, "a negative position, or no length");
        return Calls.call(
                Function.SUBSTRING_CLIPPED,
                call.type(),
                call.argument(0),
                Calls.integer(position),
                Calls.integer(length));
    }

    /** For a pattern with {@code _} Hive runs a regular expression, whose wildcards stop at a line break. Hive 3 does
     * so for a trivial pattern too. */
    private static Expression like(Call call) throws DeclinedException {
        String pattern = call.constant(1, String.class);
        Calls.require(!pattern.contains("\\") && !pattern.contains("%%"), "a pattern with \\ or %%");
        boolean isTrivial = pattern.isEmpty() || pattern.equals("%");
        return pattern.contains("_") || (isTrivial && HiveVersions.IS_HIVE_3)
                ? Calls.test(
                        Function.JAVA_REGEX_FIND,
                        call.argument(0),
                        Calls.text("^" + UDFLike.likePatternToRegExp(pattern) + "$"))
                : Calls.test(Function.LIKE, call.argument(0), Calls.text(pattern));
    }

    private static Expression addDays(Call call, Expression days) throws DeclinedException {
        return Calls.call(Function.ADD_DAYS, call.type(), call.argument(0), days);
    }
}
