package dev.sluice.scan;

import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.MeasureKind;
import dev.sluice.protocol.SortKey;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What an engine makes of a fragment's output, in a form that can be compared. */
final class FinalStep {
    private FinalStep() {}

    static List<List<Object>> apply(Fragment fragment, List<List<Object>> rows) {
        if (fragment.hasAggregation()) {
            return mergeGroups(fragment, rows);
        }
        return fragment.getOrderCount() > 0 ? firstRows(fragment, rows) : rows;
    }

    private static List<List<Object>> firstRows(Fragment fragment, List<List<Object>> rows) {
        Comparator<List<Object>> order = Comparator.comparingInt(List::size);
        for (SortKey key : fragment.getOrderList()) {
            Comparator<Object> ascending = Reference::compare;
            Comparator<Object> values = key.getDescending() ? ascending.reversed() : ascending;
            order = order.thenComparing(
                    row -> row.get(key.getProjection()),
                    key.getNullsFirst() ? Comparator.nullsFirst(values) : Comparator.nullsLast(values));
        }
        return rows.stream().sorted(order).limit(fragment.getLimit()).toList();
    }

    /** Sums of doubles are cut to a float's digits, since their last bits depend on where groups were flushed. */
    private static List<List<Object>> mergeGroups(Fragment fragment, List<List<Object>> rows) {
        int keys = fragment.getAggregation().getKeysCount();
        Map<List<Object>, List<Object>> groups = new HashMap<>();
        for (List<Object> row : rows) {
            List<Object> held = groups.putIfAbsent(row.subList(0, keys), new ArrayList<>(row));
            for (int column = keys; held != null && column < row.size(); column++) {
                held.set(column, merge(kind(fragment, column), held.get(column), row.get(column)));
            }
        }
        for (List<Object> row : groups.values()) {
            for (int column = keys; column < row.size(); column++) {
                if (kind(fragment, column) == MeasureKind.SUM && row.get(column) instanceof Double sum) {
                    row.set(column, (double) sum.floatValue());
                }
            }
        }
        return groups.values().stream()
                .sorted(Comparator.comparing(Object::toString))
                .toList();
    }

    private static MeasureKind kind(Fragment fragment, int column) {
        return fragment.getAggregation()
                .getMeasures(column - fragment.getAggregation().getKeysCount())
                .getKind();
    }

    private static Object merge(MeasureKind kind, Object held, Object next) {
        if (held == null || next == null) {
            return held == null ? next : held;
        }
        return switch (kind) {
            case MIN -> Reference.compare(next, held) < 0 ? next : held;
            case MAX -> Reference.compare(next, held) > 0 ? next : held;
            default ->
                held instanceof Double sum
                        ? (Object) (sum + (Double) next)
                        : ((BigInteger) held).add((BigInteger) next);
        };
    }
}
