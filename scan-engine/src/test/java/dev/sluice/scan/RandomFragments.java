package dev.sluice.scan;

import static dev.sluice.protocol.Expressions.call;

import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Expressions;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.FragmentBuilder;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.MeasureKind;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.Value;
import dev.sluice.protocol.Values;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Seeded, well-typed fragments over a {@link RandomTable}. Parts of one recur in it, as they do in real queries. */
final class RandomFragments {
    private final Random random;
    private final RandomTable table;
    private final FragmentBuilder builder = new FragmentBuilder();
    private final List<Expression> columns;
    private final List<Expression> earlier = new ArrayList<>();

    RandomFragments(Random random, RandomTable table) {
        this.random = random;
        this.table = table;
        columns = RandomTable.FIELDS.stream()
                .map(field -> builder.column(field.name(), field.type()))
                .toList();
    }

    Fragment everyColumn(int filters) {
        addFilters(filters);
        columns.forEach(builder::project);
        return builder.build();
    }

    Fragment projection() {
        addFilters(random.nextInt(3));
        for (int count = random.nextInt(4); count > 0; count--) {
            builder.project(anyExpression(3));
        }
        return builder.build();
    }

    Fragment aggregation() {
        addFilters(random.nextInt(2));
        for (int count = random.nextInt(4); count > 0; count--) {
            Expression key = anyExpression(random.nextInt(2));
            builder.groupBy(Types.isFloating(key.getType()) ? call(Function.NORMALIZE_FLOAT, Types.FLOAT64, key) : key);
        }
        builder.measure(MeasureKind.COUNT, null, Types.INT64);
        for (int count = random.nextInt(3); count > 0; count--) {
            Expression argument = anyExpression(random.nextInt(3));
            Type type = argument.getType();
            builder.measure(MeasureKind.COUNT, argument, Types.INT64);
            builder.measure(random.nextBoolean() ? MeasureKind.MIN : MeasureKind.MAX, argument, type);
            if (Types.isExact(type) || Types.isFloating(type)) {
                Type sum = Types.isDecimal(type)
                        ? Types.decimal(Math.min(38, type.getPrecision() + 10), type.getScale())
                        : type;
                builder.measure(MeasureKind.SUM, argument, Types.isInteger(type) ? Types.INT64 : sum);
            }
        }
        return builder.build();
    }

    private void addFilters(int count) {
        for (int index = 0; index < count; index++) {
            builder.filter(expression(Types.BOOLEAN, 1 + random.nextInt(3)));
        }
    }

    private Expression anyExpression(int depth) {
        return expression(table.pick(columns).getType(), depth);
    }

    private Expression expression(Type type, int depth) {
        List<Expression> reusable =
                earlier.stream().filter(other -> other.getType().equals(type)).toList();
        if (!reusable.isEmpty() && random.nextInt(5) == 0) {
            return table.pick(reusable);
        }
        Expression made = depth == 0 ? column(type) : compound(type, depth - 1);
        earlier.add(made);
        return made;
    }

    private Expression compound(Type type, int depth) {
        return switch (type.getKind()) {
            case BOOLEAN -> predicate(depth);
            case DATE -> column(type);
            case STRING ->
                call(Function.SUBSTRING_CLIPPED, type, expression(type, depth), smallInteger(), smallInteger());
            default -> arithmetic(type, depth);
        };
    }

    private Expression predicate(int depth) {
        Type type = table.pick(columns).getType();
        return switch (random.nextInt(8)) {
            case 0, 1 ->
                call(
                        random.nextBoolean() ? Function.AND : Function.OR,
                        Types.BOOLEAN,
                        expression(Types.BOOLEAN, depth),
                        expression(Types.BOOLEAN, depth),
                        expression(Types.BOOLEAN, 1));
            case 2 -> call(Function.NOT, Types.BOOLEAN, expression(Types.BOOLEAN, depth));
            case 3 -> call(Function.IS_NULL, Types.BOOLEAN, expression(type, depth));
            case 4 ->
                call(Function.IN, Types.BOOLEAN, expression(type, depth), literal(type), literal(type), literal(type));
            default ->
                call(
                        table.pick(List.of(
                                Function.EQUAL,
                                Function.LESS,
                                Function.LESS_OR_EQUAL,
                                Function.GREATER,
                                Function.GREATER_OR_EQUAL)),
                        Types.BOOLEAN,
                        expression(type, depth),
                        operand(type, depth));
        };
    }

    private Expression arithmetic(Type type, int depth) {
        if (random.nextInt(4) == 0) {
            return call(Function.CAST, type, expression(exactType(Types.isInteger(type)), depth));
        }
        if (random.nextInt(8) == 0) {
            return call(Function.NEGATE, type, expression(type, depth));
        }
        Function function = table.pick(List.of(Function.ADD, Function.SUBTRACT, Function.MULTIPLY, Function.DIVIDE));
        if (Types.isDecimal(type)) {
            return call(function, type, expression(decimalType(), depth), operand(decimalType(), depth));
        }
        boolean remainder = function == Function.DIVIDE && (Types.isInteger(type) || random.nextBoolean());
        return call(remainder ? Function.REMAINDER : function, type, expression(type, depth), operand(type, depth));
    }

    private Type exactType(boolean integer) {
        return integer || random.nextBoolean()
                ? table.pick(List.of(Types.INT8, Types.INT16, Types.INT32, Types.INT64))
                : decimalType();
    }

    private Type decimalType() {
        return table.pick(columns.stream()
                .map(Expression::getType)
                .filter(Types::isDecimal)
                .toList());
    }

    private Expression operand(Type type, int depth) {
        return random.nextInt(3) == 0 ? expression(type, depth) : literal(type);
    }

    private Expression column(Type type) {
        return table.pick(
                columns.stream().filter(column -> column.getType().equals(type)).toList());
    }

    private Expression smallInteger() {
        return random.nextInt(6) == 0
                ? column(Types.INT32)
                : Expressions.literal(Types.INT32, Values.ofInteger(random.nextInt(-6, 12)));
    }

    /** Often a value that the table has, so that equalities match. */
    private Expression literal(Type type) {
        Object value =
                random.nextBoolean() ? table.pick(table.rows).get(column(type).getColumn()) : table.value(type, 5);
        return Expressions.literal(type, toValue(value));
    }

    private static Value toValue(Object value) {
        if (value instanceof String text) {
            return Values.ofText(TestFile.bytes(text));
        }
        if (value instanceof Double number) {
            return Values.ofFloating(number);
        }
        return value == null ? Values.NULL : Values.ofInteger(((BigInteger) value).longValueExact());
    }
}
