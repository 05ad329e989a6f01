package dev.sluice.testing.cases;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The answer to a query, for comparing two runs on one engine.
 *
 * @param types the columns' types, in the engine's own words
 * @param rows each value is null, a {@code Double}, or text that stands for any other value
 */
public record QueryResult(List<String> types, List<List<@Nullable Object>> rows) implements Serializable {
    /** A sum of doubles depends on the order of its terms. This allows that, and no wrong or missing term. */
    private static final double TOLERANCE = 1e-11;

    /** Takes the values as the engine gives them. Their {@code toString} must tell different values apart. */
    public QueryResult {
        types = List.copyOf(types);
        rows = rows.stream().map(QueryResult::normalize).toList();
    }

    /** A tab within a value shifts the later ones, in the same way for both runs that are compared. */
    public static QueryResult ofTabSeparated(List<String> types, List<String> lines) {
        return new QueryResult(
                types, lines.stream().map(line -> parse(line, types)).toList());
    }

    /** Describes the first difference from the expected result, if there is one. */
    public Optional<String> differenceFrom(QueryResult expected, boolean ordered) {
        if (!types.equals(expected.types)) {
            return Optional.of("expected the types " + expected.types + " but got " + types);
        }
        if (rows.size() != expected.rows.size()) {
            return Optional.of("expected " + expected.rows.size() + " rows but got " + rows.size());
        }
        List<List<@Nullable Object>> actualRows = ordered ? rows : sorted(rows);
        List<List<@Nullable Object>> expectedRows = ordered ? expected.rows : sorted(expected.rows);
        for (int index = 0; index < actualRows.size(); index++) {
            if (!matches(expectedRows.get(index), actualRows.get(index))) {
                return Optional.of("expected the row " + expectedRows.get(index) + " but got " + actualRows.get(index));
            }
        }
        return Optional.empty();
    }

    private static List<@Nullable Object> parse(String line, List<String> types) {
        String[] fields = line.split("\t", types.size());
        List<@Nullable Object> values = new ArrayList<>();
        for (int column = 0; column < fields.length; column++) {
            boolean isDouble =
                    column < types.size() && types.get(column).equals("double") && fields[column].matches("[-\\d.E]+");
            values.add(isDouble ? (Object) Double.valueOf(fields[column]) : fields[column]);
        }
        return values;
    }

    private static List<@Nullable Object> normalize(List<@Nullable Object> row) {
        List<@Nullable Object> values = new ArrayList<>(row.size());
        for (Object value : row) {
            if (value == null || value instanceof Double) {
                values.add(value);
            } else {
                values.add(value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value.toString());
            }
        }
        return values;
    }

    private static boolean matches(List<@Nullable Object> expected, List<@Nullable Object> actual) {
        for (int column = 0; column < expected.size(); column++) {
            Object left = expected.get(column);
            Object right = actual.get(column);
            if (!Objects.equals(left, right)
                    && !(left instanceof Double a && right instanceof Double b && near(a, b))) {
                return false;
            }
        }
        return true;
    }

    /** False for zeros of different sign, and whenever either value is infinite or NaN. */
    private static boolean near(double left, double right) {
        return Math.abs(left - right) < TOLERANCE * Math.min(Math.abs(left), Math.abs(right));
    }

    private static List<List<@Nullable Object>> sorted(List<List<@Nullable Object>> rows) {
        List<List<@Nullable Object>> sorted = new ArrayList<>(rows);
        sorted.sort(QueryResult::compare);
        return sorted;
    }

    /** Doubles only break ties, so that a change in their last bits does not move a row past unrelated ones. */
    private static int compare(List<@Nullable Object> left, List<@Nullable Object> right) {
        int byDoubles = 0;
        for (int column = 0; column < left.size(); column++) {
            Object first = left.get(column);
            Object second = right.get(column);
            if (first instanceof Double a && second instanceof Double b) {
                byDoubles = byDoubles == 0 ? Double.compare(a, b) : byDoubles;
                continue;
            }
            int order = first instanceof String a && second instanceof String b
                    ? a.compareTo(b)
                    : Integer.compare(rank(first), rank(second));
            if (order != 0) {
                return order;
            }
        }
        return byDoubles;
    }

    private static int rank(@Nullable Object value) {
        if (value == null) {
            return 0;
        }
        return value instanceof Double ? 1 : 2;
    }
}
