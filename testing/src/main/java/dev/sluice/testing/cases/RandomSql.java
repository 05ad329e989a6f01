package dev.sluice.testing.cases;

import java.util.List;
import java.util.Random;

/** Random expressions over the table {@code items}, of the functions that are pushed. */
public final class RandomSql {
    /** What only one engine pushes. Each template takes one argument of its own kind, and no list is empty. */
    public record Dialect(List<String> conditions, List<String> integers, List<String> texts) {}

    private final Dialect dialect;
    private final Random random;

    public RandomSql(long seed, Dialect dialect) {
        this.dialect = dialect;
        random = new Random(seed);
    }

    /** Agents evaluate the filter, the keys and the arguments, so all of them are part of the answer. */
    public String query() {
        return "SELECT %s, %s, count(*), sum(%s), max(%s), count(%s) FROM items WHERE id >= 0 AND (tiny = 3 OR %s) GROUP BY 1, 2"
                .formatted(text(2), condition(1), decimal(2), integer(2), text(1), condition(2));
    }

    private String condition(int depth) {
        String comparison = pick(" = ", " <> ", " < ", " <= ", " > ", " >= ");
        return switch (random.nextInt(depth == 0 ? 7 : 11)) {
            case 0 -> "(" + integer(depth) + comparison + integer(0) + ")";
            case 1 -> "(" + decimal(depth) + comparison + pick("0.05", "100.505", "17", "quantity") + ")";
            case 2 -> "(" + text(depth) + comparison + pick("'air'", "'note 8'", "''", "'日本'") + ")";
            case 3 -> "(" + integer(depth) + pick(" IN ", " NOT IN ") + "(1, 3, 20, -2))";
            case 4 -> "(" + integer(depth) + pick(" BETWEEN ", " NOT BETWEEN ") + "2 AND 30)";
            case 5 -> "(" + text(depth) + " LIKE " + pick("'%a%'", "'n%e%1'", "'%l'", "'s%'") + ")";
            case 6 -> "(" + pick(integer(depth), text(depth)) + pick(" IS NULL)", " IS NOT NULL)");
            case 10 -> pick(dialect.conditions).formatted(condition(depth - 1));
            case 7 -> "(NOT " + condition(depth - 1) + ")";
            default -> "(" + condition(depth - 1) + pick(" AND ", " OR ") + condition(depth - 1) + ")";
        };
    }

    private String integer(int depth) {
        return switch (depth == 0 ? 0 : random.nextInt(7)) {
            case 0 -> pick("quantity", "CAST(tiny AS int)", "month(shipped)", "length(category)");
            case 1, 2 -> "(" + integer(depth - 1) + pick(" + ", " - ", " * ") + integer(depth - 1) + ")";
            case 3 -> "(" + integer(depth - 1) + " % 7)";
            case 6 -> pick(dialect.integers).formatted(integer(depth - 1));
            case 4 -> "coalesce(" + integer(depth - 1) + ", -1)";
            default -> "if(" + condition(depth - 1) + ", " + integer(depth - 1) + ", " + integer(0) + ")";
        };
    }

    private String decimal(int depth) {
        return switch (depth == 0 ? 0 : random.nextInt(4)) {
            case 0 -> pick("amount", "discount", "wide");
            case 1 -> "(" + decimal(depth - 1) + pick(" + ", " - ") + decimal(0) + ")";
            case 2 -> "(" + decimal(depth - 1) + " * " + pick("discount", "(1 - discount)") + ")";
            default -> "CAST(" + decimal(depth - 1) + " AS decimal(20,1))";
        };
    }

    private String text(int depth) {
        return switch (depth == 0 ? 0 : random.nextInt(4)) {
            case 0 -> pick("category", "substr(note, 1, 6)");
            case 1 -> "substr(" + text(depth - 1) + ", " + random.nextInt(4) + ", " + (1 + random.nextInt(5)) + ")";
            case 2 -> "concat(" + text(depth - 1) + ", ' ', category)";
            default -> pick(dialect.texts).formatted(text(depth - 1));
        };
    }

    private String pick(String... choices) {
        return pick(List.of(choices));
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
