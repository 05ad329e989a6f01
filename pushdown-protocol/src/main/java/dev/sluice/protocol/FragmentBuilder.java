package dev.sluice.protocol;

import java.util.ArrayList;
import java.util.Collections;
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

    /** Refers to a top-level column that is matched by name. A column that no expression uses is never read. */
    public Expression column(String name, Type type) {
        return column(
                Collections.singletonList(PathStep.newBuilder().setName(name).build()), type);
    }

    public Expression column(List<PathStep> path, Type type) {
        Column column = Column.newBuilder().addAllPath(path).setType(type).build();
        int index = columns.computeIfAbsent(column, added -> columns.size());
        return Expression.newBuilder().setType(type).setColumn(index).build();
    }

    public FragmentBuilder filter(Expression conjunct) {
        fragment.addFilters(conjunct);
        return this;
    }

    /** Agents order conjuncts by cost and prune by each, so the parts of an AND go separately. */
    public void filterByConjuncts(Expression condition) {
        if (condition.getFunction() == Function.AND) {
            condition.getArgumentsList().forEach(this::filterByConjuncts);
        } else {
            filter(condition);
        }
    }

    /** Declares the next join filter, of at most {@link Limits#MAX_JOIN_FILTERS}. Its contents come with the request. */
    public FragmentBuilder joinFilter(Expression key) {
        fragment.addJoinKeys(key);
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
        return measure(builder.build());
    }

    public int measure(Measure measure) {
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

    public FragmentBuilder orderBy(SortKey key) {
        fragment.addOrder(key);
        return this;
    }

    public Fragment build() {
        return fragment.clearColumns().addAllColumns(columns.keySet()).build();
    }
}
