package dev.sluice.scan;

import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.Measure;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The protocol's definitions, a row at a time and in unbounded numbers. Where they give no result, this throws
 * ArithmeticException.
 */
final class Reference {
    private Reference() {}

    static List<List<Object>> run(Fragment fragment, List<List<Object>> table) {
        List<List<Object>> rows =
                table.stream().filter(row -> survives(fragment, row)).toList();
        if (!fragment.hasAggregation()) {
            return rows.stream()
                    .map(row -> evaluateAll(fragment.getProjectionsList(), row))
                    .toList();
        }
        Map<List<Object>, List<List<Object>>> groups = new LinkedHashMap<>();
        for (List<Object> row : rows) {
            groups.computeIfAbsent(evaluateAll(fragment.getAggregation().getKeysList(), row), key -> new ArrayList<>())
                    .add(row);
        }
        List<List<Object>> result = new ArrayList<>();
        groups.forEach((key, members) -> {
            List<Object> row = new ArrayList<>(key);
            fragment.getAggregation().getMeasuresList().forEach(measure -> row.add(measure(measure, members)));
            result.add(row);
        });
        return List.copyOf(result);
    }

    /** A conjunct's failure counts only for a row that no other conjunct rejects. */
    private static boolean survives(Fragment fragment, List<Object> row) {
        ArithmeticException failure = null;
        for (Expression filter : fragment.getFiltersList()) {
            try {
                if (!isTrue(filter, row)) {
                    return false;
                }
            } catch (ArithmeticException e) {
                failure = e;
            }
        }
        if (failure != null) {
            throw failure;
        }
        return true;
    }

    private static boolean isTrue(Expression conjunct, List<Object> row) {
        if (conjunct.getFunction() == Function.AND) {
            return survives(
                    Fragment.newBuilder()
                            .addAllFilters(conjunct.getArgumentsList())
                            .build(),
                    row);
        }
        return BigInteger.ONE.equals(evaluate(conjunct, row));
    }

    private static Object measure(Measure measure, List<List<Object>> rows) {
        List<Object> values = rows.stream()
                .map(row -> measure.hasArgument() ? evaluate(measure.getArgument(), row) : BigInteger.ONE)
                .filter(Objects::nonNull)
                .toList();
        return switch (measure.getKind()) {
            case COUNT -> BigInteger.valueOf(values.size());
            case MIN ->
                values.stream()
                        .reduce((held, next) -> compare(next, held) < 0 ? next : held)
                        .orElse(null);
            case MAX ->
                values.stream()
                        .reduce((held, next) -> compare(next, held) > 0 ? next : held)
                        .orElse(null);
            default -> values.isEmpty() ? null : sum(values, measure.getType());
        };
    }

    private static Object sum(List<Object> values, Type type) {
        if (Types.isFloating(type)) {
            return values.stream().map(Double.class::cast).reduce(0.0, Double::sum);
        }
        BigInteger total = values.stream().map(BigInteger.class::cast).reduce(BigInteger.ZERO, BigInteger::add);
        return fit(new BigDecimal(total, type.getScale()), type);
    }

    private static List<Object> evaluateAll(List<Expression> expressions, List<Object> row) {
        List<Object> values = new ArrayList<>();
        expressions.forEach(expression -> values.add(evaluate(expression, row)));
        return values;
    }

    private static Object evaluate(Expression expression, List<Object> row) {
        if (expression.hasColumn()) {
            return row.get(expression.getColumn());
        }
        if (expression.hasLiteral()) {
            return literal(expression.getLiteral());
        }
        Function function = expression.getFunction();
        if (function == Function.AND || function == Function.OR) {
            return logic(expression, row, truth(function == Function.OR));
        }
        if (function == Function.CASE || function == Function.COALESCE) {
            return choose(expression, row);
        }
        List<Object> values = evaluateAll(expression.getArgumentsList(), row);
        Object first = values.get(0);
        if (function == Function.NOT_DISTINCT) {
            return truth(
                    values.contains(null) ? Objects.equals(first, values.get(1)) : compare(first, values.get(1)) == 0);
        }
        if (function == Function.IS_NULL) {
            return truth(first == null);
        }
        if (function == Function.IN && first != null) {
            boolean found = values.stream().skip(1).anyMatch(member -> member != null && compare(first, member) == 0);
            return !found && values.contains(null) ? null : truth(found);
        }
        return values.contains(null) ? null : strict(expression, values);
    }

    private static Object choose(Expression call, List<Object> row) {
        List<Expression> arguments = call.getArgumentsList();
        boolean isCase = call.getFunction() == Function.CASE;
        for (int index = 0; index < arguments.size() - 1; index += isCase ? 2 : 1) {
            Object value = evaluate(arguments.get(index), row);
            if (isCase ? BigInteger.ONE.equals(value) : value != null) {
                return isCase ? evaluate(arguments.get(index + 1), row) : value;
            }
        }
        return evaluate(arguments.getLast(), row);
    }

    private static Object logic(Expression expression, List<Object> row, BigInteger decisive) {
        Object result = BigInteger.ONE.subtract(decisive);
        for (Expression operand : expression.getArgumentsList()) {
            Object value = evaluate(operand, row);
            if (decisive.equals(value)) {
                return decisive;
            }
            result = value == null ? null : result;
        }
        return result;
    }

    private static Object strict(Expression call, List<Object> values) {
        Object first = values.get(0);
        Object last = values.getLast();
        return switch (call.getFunction()) {
            case NOT -> truth(first.equals(BigInteger.ZERO));
            case EQUAL -> truth(compare(first, last) == 0);
            case LESS -> truth(compare(first, last) < 0);
            case LESS_OR_EQUAL -> truth(compare(first, last) <= 0);
            case GREATER -> truth(compare(first, last) > 0);
            case GREATER_OR_EQUAL -> truth(compare(first, last) >= 0);
            case UNSCALED_VALUE -> first;
            case NORMALIZE_FLOAT -> (Double) first == 0 ? 0.0 : first;
            default -> {
                if (first instanceof String) {
                    yield TextReference.apply(call.getFunction(), values);
                }
                if (first instanceof Double left) {
                    double result = floating(call.getFunction(), left, (Double) last);
                    yield call.getType().equals(Types.FLOAT32) ? (float) result : result;
                }
                yield exact(call, values);
            }
        };
    }

    private static double floating(Function function, double left, double right) {
        if (right == 0 && (function == Function.DIVIDE || function == Function.REMAINDER)) {
            throw new ArithmeticException("zero divisor");
        }
        return switch (function) {
            case ADD -> left + right;
            case SUBTRACT -> left - right;
            case MULTIPLY -> left * right;
            case DIVIDE -> left / right;
            case REMAINDER -> left % right;
            case ABS -> Math.abs(left);
            default -> -left;
        };
    }

    private static Object exact(Expression call, List<Object> values) {
        int lastIndex = values.size() - 1;
        BigDecimal left = new BigDecimal(
                (BigInteger) values.get(0), call.getArguments(0).getType().getScale());
        BigDecimal right = new BigDecimal(
                (BigInteger) values.get(lastIndex),
                call.getArguments(lastIndex).getType().getScale());
        BigDecimal result = switch (call.getFunction()) {
            case ADD -> left.add(right);
            case SUBTRACT -> left.subtract(right);
            case MULTIPLY -> left.multiply(right);
            case DIVIDE -> left.divide(right, call.getType().getScale(), RoundingMode.HALF_UP);
            case REMAINDER -> left.remainder(right);
            case NEGATE -> left.negate();
            case ABS -> left.abs();
            case INTEGER_DIVIDE -> left.divideToIntegralValue(right);
            case ROUND -> left.setScale(right.intValue(), RoundingMode.HALF_UP);
            case FLOOR -> left.setScale(0, RoundingMode.FLOOR);
            case CEILING -> left.setScale(0, RoundingMode.CEILING);
            case CAST_TRUNCATING -> left.setScale(0, RoundingMode.DOWN);
            default -> left;
        };
        if (call.getType().equals(Types.FLOAT32)) {
            return (double) result.floatValue();
        }
        return Types.isFloating(call.getType())
                ? (Object) Double.parseDouble(result.toString())
                : fit(result, call.getType());
    }

    private static BigInteger fit(BigDecimal value, Type type) {
        BigDecimal rounded = value.setScale(type.getScale(), RoundingMode.HALF_UP);
        boolean fits = switch (type.getKind()) {
            case INT8 -> rounded.unscaledValue().bitLength() < 8;
            case INT16 -> rounded.unscaledValue().bitLength() < 16;
            case INT32 -> rounded.unscaledValue().bitLength() < 32;
            case INT64 -> rounded.unscaledValue().bitLength() < 64;
            default -> rounded.precision() <= type.getPrecision();
        };
        if (!fits) {
            throw new ArithmeticException("overflow");
        }
        return rounded.unscaledValue();
    }

    static String utf8(String text) {
        return new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
    }

    static int compare(Object left, Object right) {
        if (left instanceof Double number) {
            return number.doubleValue() == (Double) right ? 0 : number.compareTo((Double) right);
        }
        return left instanceof String text
                ? text.compareTo((String) right)
                : ((BigInteger) left).compareTo((BigInteger) right);
    }

    private static Object literal(Value value) {
        return switch (value.getContentCase()) {
            case INTEGER -> BigInteger.valueOf(value.getInteger());
            case FLOATING -> value.getFloating();
            case TEXT -> value.getText().toString(StandardCharsets.ISO_8859_1);
            case CONTENT_NOT_SET -> null;
        };
    }

    static BigInteger truth(boolean value) {
        return value ? BigInteger.ONE : BigInteger.ZERO;
    }
}
