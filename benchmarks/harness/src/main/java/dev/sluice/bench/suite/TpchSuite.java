package dev.sluice.bench.suite;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** The 22 TPC-H queries with the specification's validation parameters, as the generator's library ships them. */
public final class TpchSuite {
    private static final int QUERY_COUNT = 22;
    private static final String STOCK_FRACTION = "0.0001";

    private TpchSuite() {}

    public static Suite at(double scale) {
        List<GeneratedTable> tables = TpchTable.getTables().stream()
                .<GeneratedTable>map(table -> new TpchData(table.getTableName(), scale))
                .toList();
        List<Query> queries = IntStream.rangeClosed(1, QUERY_COUNT)
                .mapToObj(number -> new Query("q" + number, adapt(number, text(number), scale)))
                .toList();
        return new Suite(tables, queries);
    }

    private static String adapt(int number, String sql, double scale) {
        return switch (number) {
            // Only Presto and Trino know this form of literal.
            case 6 -> sql.replaceAll("decimal '([0-9.]+)'", "$1");
            // The specification divides the fraction by the scale factor.
            case 11 -> {
                BigDecimal fraction =
                        new BigDecimal(STOCK_FRACTION).divide(BigDecimal.valueOf(scale), MathContext.DECIMAL32);
                yield sql.replace(STOCK_FRACTION, fraction.toPlainString());
            }
            // Hive cannot name a subquery's columns after its alias.
            case 13 ->
                sql.replace("count(o_orderkey)", "count(o_orderkey) AS c_count").replace(" (c_custkey, c_count)", "");
            // The specification's variant with WITH in place of a view, so that the query is one statement.
            case 15 -> sql.replaceFirst("(?s)CREATE OR REPLACE VIEW (\\w+) AS(.*?);(.*);", "WITH $1 AS ($2)$3");
            default -> sql;
        };
    }

    private static String text(int number) {
        try (InputStream in = TpchTable.class.getResourceAsStream("queries/q" + number + ".sql")) {
            String file = new String(Objects.requireNonNull(in).readAllBytes(), UTF_8);
            return file.replaceFirst("^--.*", "").strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
