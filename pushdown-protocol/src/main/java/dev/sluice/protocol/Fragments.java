package dev.sluice.protocol;

import java.util.ArrayList;
import java.util.List;

/** Questions about a whole fragment. */
public final class Fragments {
    private Fragments() {}

    /** The types of the columns in the fragment's batches. */
    public static List<Type> outputTypes(Fragment fragment) {
        List<Type> types = new ArrayList<>();
        fragment.getProjectionsList().forEach(projection -> types.add(projection.getType()));
        fragment.getAggregation().getKeysList().forEach(key -> types.add(key.getType()));
        fragment.getAggregation().getMeasuresList().forEach(measure -> types.add(measure.getType()));
        return types;
    }

    /** False if the fragment returns every row. */
    public static boolean mayDiscard(Fragment fragment) {
        return fragment.getFiltersCount() > 0
                || fragment.getJoinKeysCount() > 0
                || fragment.hasAggregation()
                || fragment.hasLimit();
    }

    /** Every expression that is not part of another. */
    public static List<Expression> roots(Fragment fragment) {
        List<Expression> roots = new ArrayList<>(fragment.getFiltersList());
        roots.addAll(fragment.getJoinKeysList());
        roots.addAll(fragment.getProjectionsList());
        roots.addAll(fragment.getAggregation().getKeysList());
        for (Measure measure : fragment.getAggregation().getMeasuresList()) {
            if (measure.hasArgument()) {
                roots.add(measure.getArgument());
            }
            if (measure.hasSecondArgument()) {
                roots.add(measure.getSecondArgument());
            }
        }
        return roots;
    }
}
