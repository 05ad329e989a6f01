package dev.sluice.bench.suite;

import dev.sluice.bench.BenchException;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tables and the queries that run on them. */
public record Suite(List<GeneratedTable> tables, List<Query> queries) {
    /** Finds a query by its name, in any letter case. The q of a numbered query may be left out. */
    public Query query(String name) {
        return queries.stream()
                .filter(query ->
                        query.name().equalsIgnoreCase(name) || query.name().equals("q" + name))
                .findFirst()
                .orElseThrow(() -> new BenchException("There is no query '" + name + "'. Choose from "
                        + String.join(", ", queries.stream().map(Query::name).toList())));
    }

    /** The named queries, or all if none is named, with the tables that they mention. */
    public Suite only(List<String> names) {
        List<Query> chosen = names.isEmpty()
                ? queries
                : names.stream().map(this::query).distinct().toList();
        List<GeneratedTable> mentioned = tables.stream()
                .filter(table -> {
                    Pattern word = Pattern.compile("\\b" + table.name() + "\\b");
                    return chosen.stream()
                            .anyMatch(query -> word.matcher(query.sql()).find());
                })
                .toList();
        return new Suite(mentioned, chosen);
    }

    public Suite plus(Suite other) {
        return new Suite(
                Stream.concat(tables.stream(), other.tables.stream()).distinct().toList(),
                Stream.concat(queries.stream(), other.queries.stream()).toList());
    }

    /** 2 for 2.0, and never an exponent. */
    public static String plain(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
}
