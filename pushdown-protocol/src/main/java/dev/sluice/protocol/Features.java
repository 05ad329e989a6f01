package dev.sluice.protocol;

import java.util.Collections;
import java.util.Locale;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Names what a request relies on, such as {@code function.add/1}. The number is a revision: raising it after a fix
 * makes clients avoid the agents that still have the fault.
 */
public final class Features {
    private static final String BATCH_ENCODING = "batch/1";
    private static final String AGGREGATION = "aggregation/1";
    private static final String LIMIT = "limit/1";
    private static final String TOP_N = "top_n/1";
    private static final String STRUCT_FIELDS = "struct_fields/1";
    private static final String JOIN_FILTERS = "join_filters/1";
    private static final String PLAIN_READING = "plain_reading/1";
    private static final String PARQUET_POSITIONS = "parquet_positions/1";

    /** Everything that this version of the protocol defines. */
    public static final Set<String> ALL = all();

    private Features() {}

    public static SortedSet<String> requiredBy(Fragment fragment, FileFormat format, UnitAnchor anchor) {
        SortedSet<String> features = new TreeSet<>();
        features.add(BATCH_ENCODING);
        features.add(name("format", format));
        features.add(name("anchor", anchor));
        Fragments.roots(fragment).forEach(root -> collect(root, features));
        if (fragment.hasAggregation()) {
            features.add(AGGREGATION);
        }
        for (Measure measure : fragment.getAggregation().getMeasuresList()) {
            features.add(name("measure", measure.getKind()));
        }
        if (fragment.hasLimit()) {
            features.add(fragment.getOrderCount() > 0 ? TOP_N : LIMIT);
        }
        if (fragment.getColumnsList().stream().anyMatch(column -> column.getPathCount() > 1)) {
            features.add(STRUCT_FIELDS);
        }
        if (fragment.getJoinKeysCount() > 0) {
            features.add(JOIN_FILTERS);
        }
        if (fragment.getReadOptions().hasPlainReading()) {
            features.add(PLAIN_READING);
        }
        if (format == FileFormat.PARQUET && fragment.getReadOptions().getMatching() == Matching.MATCHING_BY_POSITION) {
            features.add(PARQUET_POSITIONS);
        }
        return features;
    }

    public static String requiredBy(KeySetKind kind) {
        return name("key_set", kind);
    }

    private static void collect(Expression expression, Set<String> features) {
        features.add(name("type", expression.getType().getKind()));
        if (expression.hasFunction()) {
            features.add(name("function", expression.getFunction()));
        }
        expression.getArgumentsList().forEach(argument -> collect(argument, features));
    }

    private static Set<String> all() {
        Set<String> features = new TreeSet<>();
        Collections.addAll(features, BATCH_ENCODING, AGGREGATION, LIMIT, TOP_N, STRUCT_FIELDS, JOIN_FILTERS);
        Collections.addAll(features, PLAIN_READING, PARQUET_POSITIONS);
        addAll("key_set", KeySetKind.values(), features);
        addAll("format", FileFormat.values(), features);
        addAll("anchor", UnitAnchor.values(), features);
        addAll("type", TypeKind.values(), features);
        addAll("function", Function.values(), features);
        addAll("measure", MeasureKind.values(), features);
        return Collections.unmodifiableSet(features);
    }

    private static void addAll(String group, Enum<?>[] values, Set<String> features) {
        for (Enum<?> value : values) {
            if (!value.name().equals("UNRECOGNIZED") && !value.name().endsWith("_UNSPECIFIED")) {
                features.add(name(group, value));
            }
        }
    }

    private static String name(String group, Enum<?> value) {
        return group + "." + value.name().toLowerCase(Locale.ROOT) + "/1";
    }
}
