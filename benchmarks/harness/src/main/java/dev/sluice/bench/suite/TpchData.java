package dev.sluice.bench.suite;

import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** One TPC-H table, with the specification's types, in the order in which it is generated. */
public record TpchData(String name, double scale) implements GeneratedTable {
    @Override
    public String identity() {
        return "tpch-" + Suite.plain(scale) + "/" + name;
    }

    @Override
    public List<String> columns() {
        return TpchTable.getTable(name).getColumns().stream()
                .map(column -> column.getColumnName() + " " + sqlType(column))
                .toList();
    }

    /** Files stay below one HDFS block, and every table that grows gives work to two cores. */
    @Override
    public int filesPerFolder() {
        return switch (name) {
            case "nation", "region" -> 1;
            case "lineitem" -> 2 * (int) Math.ceil(scale);
            default -> Math.max(2, (int) Math.ceil(scale));
        };
    }

    @Override
    public long estimatedRows() {
        int rowsAtScaleOne = switch (name) {
            case "lineitem" -> 6_000_000;
            case "orders" -> 1_500_000;
            case "partsupp" -> 800_000;
            case "part" -> 200_000;
            case "customer" -> 150_000;
            case "supplier" -> 10_000;
            default -> 0;
        };
        return Math.round(rowsAtScaleOne * scale);
    }

    @Override
    public Iterator<List<@Nullable Object>> rows(int folder, int file) {
        return generate(TpchTable.getTable(name), file);
    }

    private <E extends TpchEntity> Iterator<List<@Nullable Object>> generate(TpchTable<E> table, int file) {
        Iterable<E> entities = table.createGenerator(scale, file + 1, filesPerFolder());
        return StreamSupport.stream(entities.spliterator(), false)
                .map(entity -> row(table, entity))
                .iterator();
    }

    private static <E extends TpchEntity> List<@Nullable Object> row(TpchTable<E> table, E entity) {
        List<@Nullable Object> row = new ArrayList<>(table.getColumns().size());
        for (TpchColumn<E> column : table.getColumns()) {
            row.add(
                    switch (column.getType().getBase()) {
                        case IDENTIFIER -> column.getIdentifier(entity);
                        case INTEGER -> column.getInteger(entity);
                        case DATE -> LocalDate.ofEpochDay(column.getDate(entity));
                        // The generator divides whole cents by 100, so rounding recovers them exactly.
                        case DOUBLE -> BigDecimal.valueOf(Math.round(column.getDouble(entity) * 100), 2);
                        case VARCHAR -> column.getString(entity);
                    });
        }
        return row;
    }

    private static String sqlType(TpchColumn<?> column) {
        return switch (column.getType().getBase()) {
            case IDENTIFIER -> "bigint";
            case INTEGER -> "int";
            case DATE -> "date";
            case DOUBLE -> "decimal(15,2)";
            case VARCHAR -> "string";
        };
    }
}
