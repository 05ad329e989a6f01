package dev.sluice.bench.suite;

import dev.sluice.bench.BenchException;
import java.math.BigDecimal;
import java.util.List;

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

    /** 2 for 2.0, and never an exponent. */
    static String plain(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
}
