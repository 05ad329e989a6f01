package dev.sluice.bench.scan.fragments;

import dev.sluice.bench.scan.orc.OrcCopy;
import dev.sluice.bench.scan.orc.OrcProgram;
import dev.sluice.bench.scan.orc.OrcRows;
import dev.sluice.bench.suite.GeneratedTable;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Expressions;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.FragmentBuilder;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.MeasureKind;
import dev.sluice.protocol.SortKey;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.Values;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Shorthand for the fragments that Spark's adapter would send for a generated table. */
final class Plan {
    private final GeneratedTable table;
    private final FragmentBuilder fragment = new FragmentBuilder();

    Plan(GeneratedTable table) {
        this.table = table;
    }

    static String[] columnNames(GeneratedTable table) {
        return table.columns().stream().map(Plan::nameOf).toArray(String[]::new);
    }

    static int day(String date) {
        return (int) LocalDate.parse(date).toEpochDay();
    }

    static Expression text(String value) {
        return Expressions.literal(Types.STRING, Values.ofText(value.getBytes(StandardCharsets.UTF_8)));
    }

    static Expression number(Type type, long value) {
        return Expressions.literal(type, Values.ofInteger(value));
    }

    static Expression test(Function function, Expression... arguments) {
        return Expressions.call(function, Types.BOOLEAN, arguments);
    }

    static Expression in(Expression value, Stream<Expression> members) {
        List<Expression> arguments = new ArrayList<>(List.of(value));
        members.forEach(arguments::add);
        return Expressions.call(Function.IN, Types.BOOLEAN, arguments);
    }

    static Expression prefix(Expression text, int length) {
        return Expressions.call(
                Function.SUBSTRING_CLIPPED, Types.STRING, text, number(Types.INT32, 1), number(Types.INT32, length));
    }

    Expression column(String name) {
        String declared = table.columns().stream()
                .filter(column -> nameOf(column).equals(name))
                .findFirst()
                .orElseThrow();
        Type type = switch (declared.substring(name.length() + 1)) {
            case "bigint" -> Types.INT64;
            case "int" -> Types.INT32;
            case "double" -> Types.FLOAT64;
            case "date" -> Types.DATE;
            case "decimal(15,2)" -> Types.decimal(15, 2);
            case "string" -> Types.STRING;
            default -> throw new IllegalArgumentException(declared);
        };
        return fragment.column(name, type);
    }

    /** Compares a column with a whole number, a day, or a decimal's digits. */
    Expression compare(String name, Function comparison, long value) {
        Expression column = column(name);
        return test(comparison, column, number(column.getType(), value));
    }

    Plan where(Expression... conjuncts) {
        Stream.of(conjuncts).forEach(fragment::filter);
        return this;
    }

    Plan whereDate(String name, String from, String before) {
        return where(compare(name, Function.GREATER_OR_EQUAL, day(from)), compare(name, Function.LESS, day(before)));
    }

    Plan select(String... names) {
        Stream.of(names).map(this::column).forEach(fragment::project);
        return this;
    }

    Plan top(int limit, int projection) {
        fragment.limit(limit)
                .orderBy(SortKey.newBuilder()
                        .setProjection(projection)
                        .setDescending(true)
                        .build());
        return this;
    }

    Plan groupBy(Expression... keys) {
        Stream.of(keys).forEach(fragment::groupBy);
        return this;
    }

    Plan sum(Expression... arguments) {
        for (Expression argument : arguments) {
            Type type = argument.getType();
            int precision = Math.min(Types.MAX_DECIMAL_PRECISION, type.getPrecision() + 10);
            fragment.measure(
                    MeasureKind.SUM,
                    argument,
                    Types.isDecimal(type) ? Types.decimal(precision, type.getScale()) : type);
        }
        return this;
    }

    Plan count(Expression... arguments) {
        Stream.of(arguments).forEach(argument -> fragment.measure(MeasureKind.COUNT, argument, Types.INT64));
        return this;
    }

    Plan countRows() {
        fragment.measure(MeasureKind.COUNT, null, Types.INT64);
        return this;
    }

    /** Completes a workload that returns some columns of the surviving rows. */
    Workload returning(int number, String name, String sqlFilter, Consumer<OrcRows> orcFilter, String... columns) {
        String sql = "SELECT " + String.join(", ", columns) + " FROM t WHERE " + sqlFilter;
        OrcProgram orc = new OrcProgram(orcFilter, () -> new OrcCopy(List.of(columns)));
        return new Workload(number, name, table, select(columns).build(), sql, orc);
    }

    Fragment build() {
        return fragment.build();
    }

    private static String nameOf(String declaration) {
        return declaration.substring(0, declaration.indexOf(' '));
    }
}
