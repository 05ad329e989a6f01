package dev.sluice.scan;

import static dev.sluice.protocol.Expressions.call;

import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Expressions;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.FragmentBuilder;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.MeasureKind;
import dev.sluice.protocol.SortKey;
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

    Fragment topN() {
        addFilters(random.nextInt(2));
        for (int index = 0; index < 3; index++) {
            builder.project(anyExpression(random.nextInt(2)));
        }
        for (int index = random.nextInt(3); index >= 0; index--) {
            builder.orderBy(SortKey.newBuilder()
                    .setProjection(index)
                    .setDescending(random.nextBoolean())
                    .setNullsFirst(random.nextBoolean())
                    .build());
        }
        return builder.limit(table.pick(List.of(1, 10, 1_500))).build();
    }

    Fragment aggregation() {
        addFilters(random.nextInt(2));
        for (int count = random.nextInt(4); count > 0; count--) {
            Expression key = anyExpression(random.nextInt(2));
            builder.groupBy(Types.isFloating(key.getType()) ? call(Function.NORMALIZE_FLOAT, key.getType(), key) : key);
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
                        : Types.FLOAT64;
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
        if (random.nextInt(8) == 0) {
            return random.nextBoolean()
                    ? call(Function.COALESCE, type, expression(type, depth), operand(type, depth), operand(type, 0))
                    : call(
                            Function.CASE,
                            type,
                            expression(Types.BOOLEAN, depth),
                            operand(type, depth),
                            expression(Types.BOOLEAN, 1),
                            expression(type, depth),
                            operand(type, depth));
        }
        return switch (type.getKind()) {
            case BOOLEAN -> predicate(depth);
            case DATE -> column(type);
            case STRING -> text(depth);
            default -> arithmetic(type, depth);
        };
    }

    private Expression predicate(int depth) {
        Type type = table.pick(columns).getType();
        return switch (random.nextInt(10)) {
            case 8 ->
                call(
                        table.pick(List.of(Function.STARTS_WITH, Function.ENDS_WITH, Function.CONTAINS)),
                        Types.BOOLEAN,
                        expression(Types.STRING, depth),
                        random.nextBoolean() ? part() : operand(Types.STRING, 0));
            case 9 -> call(Function.LIKE, Types.BOOLEAN, expression(Types.STRING, depth), likePattern());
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
                                Function.NOT_DISTINCT,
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
            return call(
                    Function.CAST,
                    type,
                    expression(exactType(Types.isInteger(type) || type.equals(Types.FLOAT32)), depth));
        }
        if (random.nextInt(8) == 0) {
            return call(random.nextBoolean() ? Function.NEGATE : Function.ABS, type, expression(type, depth));
        }
        if (Types.isExact(type) && random.nextInt(4) == 0) {
            return rounding(type, depth);
        }
        if (type.equals(Types.INT32) && random.nextInt(4) == 0) {
            Expression text = expression(Types.STRING, depth);
            return random.nextBoolean()
                    ? call(Function.LENGTH, type, text)
                    : call(Function.POSITION, type, text, part());
        }
        Function function = table.pick(List.of(Function.ADD, Function.SUBTRACT, Function.MULTIPLY, Function.DIVIDE));
        if (Types.isDecimal(type)) {
            return call(
                    random.nextInt(6) == 0 ? Function.REMAINDER : function,
                    type,
                    expression(decimalType(), depth),
                    operand(decimalType(), depth));
        }
        boolean remainder = function == Function.DIVIDE && (Types.isInteger(type) || random.nextBoolean());
        return call(remainder ? Function.REMAINDER : function, type, expression(type, depth), operand(type, depth));
    }

    private Expression rounding(Type type, int depth) {
        if (random.nextBoolean()) {
            return call(
                    Function.ROUND,
                    type,
                    expression(type, depth),
                    Expressions.literal(Types.INT32, Values.ofInteger(random.nextInt(-3, 4))));
        }
        if (Types.isInteger(type)) {
            return random.nextBoolean()
                    ? call(Function.CAST_TRUNCATING, type, expression(decimalType(), depth))
                    : call(Function.INTEGER_DIVIDE, type, expression(type, depth), operand(type, depth));
        }
        Function direction = random.nextBoolean() ? Function.FLOOR : Function.CEILING;
        return call(Function.CAST, type, call(direction, Types.decimal(25, 0), expression(decimalType(), depth)));
    }

    private Expression text(int depth) {
        Expression text = expression(Types.STRING, depth);
        return switch (random.nextInt(7)) {
            case 0 ->
                call(
                        table.pick(List.of(
                                Function.TRIM,
                                Function.TRIM_LEFT,
                                Function.TRIM_RIGHT,
                                Function.UPPER,
                                Function.LOWER)),
                        Types.STRING,
                        text);
            case 1 -> call(Function.CONCAT, Types.STRING, text, operand(Types.STRING, depth), part());
            case 2 -> call(Function.REPLACE, Types.STRING, text, part(), operand(Types.STRING, 0));
            case 3 ->
                call(
                        Function.SPLIT_PART,
                        Types.STRING,
                        text,
                        part(),
                        Expressions.literal(Types.INT32, Values.ofInteger(random.nextInt(1, 4))));
            case 4 ->
                call(
                        Function.PAD_SPACES,
                        Types.STRING,
                        text,
                        Expressions.literal(Types.INT32, Values.ofInteger(random.nextInt(80))));
            default -> call(Function.SUBSTRING_CLIPPED, Types.STRING, text, smallInteger(), smallInteger());
        };
    }

    private Expression part() {
        return textLiteral(table.pick(List.of("a", " ", "ab", "\u4e2d", "xyz01234", "34x")));
    }

    private Expression likePattern() {
        StringBuilder pattern = new StringBuilder();
        for (int count = random.nextInt(6); count > 0; count--) {
            pattern.append(table.pick(List.of("%", "%", "%", "_", "_", "a", "b", "\\%", "\u00e9", "234")));
        }
        return textLiteral(pattern.toString());
    }

    private static Expression textLiteral(String text) {
        return Expressions.literal(Types.STRING, toValue(Reference.utf8(text)));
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

    static Value toValue(Object value) {
        if (value instanceof String text) {
            return Values.ofText(TestFile.bytes(text));
        }
        if (value instanceof Double number) {
            return Values.ofFloating(number);
        }
        return value == null ? Values.NULL : Values.ofInteger(((BigInteger) value).longValue());
    }
}
