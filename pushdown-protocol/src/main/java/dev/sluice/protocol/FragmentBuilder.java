package dev.sluice.protocol;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Puts a fragment together, numbering its columns and listing each column and measure once. */
public final class FragmentBuilder {
    private final Fragment.Builder fragment = Fragment.newBuilder();
    private final Map<Column, Integer> columns = new LinkedHashMap<>();
    private final List<Measure> measures = new ArrayList<>();

    public FragmentBuilder readOptions(ReadOptions options) {
        fragment.setReadOptions(options);
        return this;
    }

    /** Refers to a top-level column. A column that no expression in the fragment uses is never read. */
    public Expression column(String name, Type type) {
        Column column = Column.newBuilder()
                .addPath(PathStep.newBuilder().setName(name))
                .setType(type)
                .build();
        int index = columns.computeIfAbsent(column, added -> columns.size());
        return Expression.newBuilder().setType(type).setColumn(index).build();
    }

    public FragmentBuilder filter(Expression conjunct) {
        fragment.addFilters(conjunct);
        return this;
    }

    public FragmentBuilder project(Expression projection) {
        fragment.addProjections(projection);
        return this;
    }

    public FragmentBuilder groupBy(Expression key) {
        fragment.getAggregationBuilder().addKeys(key);
        return this;
    }

    /** Returns the measure's position among the measures, which follow the keys in the output. */
    public int measure(MeasureKind kind, @Nullable Expression argument, Type type) {
        Measure.Builder builder = Measure.newBuilder().setKind(kind).setType(type);
        if (argument != null) {
            builder.setArgument(argument);
        }
        Measure measure = builder.build();
        if (!measures.contains(measure)) {
            measures.add(measure);
            fragment.getAggregationBuilder().addMeasures(measure);
        }
        return measures.indexOf(measure);
    }

    public FragmentBuilder limit(long rows) {
        fragment.setLimit(rows);
        return this;
    }

    public Fragment build() {
        return fragment.clearColumns().addAllColumns(columns.keySet()).build();
    }
}
