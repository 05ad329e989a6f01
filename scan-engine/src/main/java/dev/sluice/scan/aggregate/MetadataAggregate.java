package dev.sluice.scan.aggregate;

import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.Measure;
import dev.sluice.protocol.MeasureKind;
import dev.sluice.protocol.Value;
import dev.sluice.protocol.Values;
import dev.sluice.scan.format.ColumnStatistics;
import dev.sluice.scan.format.ColumnStatistics.Bounds;
import dev.sluice.scan.format.ColumnStatistics.Exact;
import dev.sluice.scan.format.UnitColumn;
import dev.sluice.scan.output.Operator;
import dev.sluice.scan.output.OutputBatch;
import dev.sluice.scan.vector.Selection;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts, minimums and maximums of a whole unit, taken from statistics that are known to be exact. */
public final class MetadataAggregate implements Operator {
    private final List<Value> results;
    private final OutputBatch output;

    private MetadataAggregate(List<Value> results, OutputBatch output) {
        this.results = results;
        this.output = output;
    }

    /** For a unit whose rows all survive. Null unless every measure can be answered so. */
    public static @Nullable Operator plan(
            Fragment fragment, List<UnitColumn> columns, long rowCount, OutputBatch output) {
        if (!fragment.hasAggregation() || fragment.getAggregation().getKeysCount() > 0) {
            return null;
        }
        List<Value> results = new ArrayList<>();
        for (Measure measure : fragment.getAggregation().getMeasuresList()) {
            Value result = measure.hasArgument() ? fromStatistics(measure, columns) : Values.ofInteger(rowCount);
            if (result == null) {
                return null;
            }
            results.add(result);
        }
        return new MetadataAggregate(results, output);
    }

    private static @Nullable Value fromStatistics(Measure measure, List<UnitColumn> columns) {
        if (!measure.getArgument().hasColumn()) {
            return null;
        }
        ColumnStatistics statistics =
                columns.get(measure.getArgument().getColumn()).statistics();
        Exact exact = statistics.exact();
        Bounds bounds = statistics.bounds();
        if (exact == null) {
            return null;
        }
        if (measure.getKind() == MeasureKind.COUNT) {
            return Values.ofInteger(exact.valueCount());
        }
        if (exact.valueCount() == 0) {
            return Values.NULL;
        }
        if (bounds == null || !exact.boundsOccur() || !bounds.min().hasInteger()) {
            return null;
        }
        return switch (measure.getKind()) {
            case MIN -> bounds.min();
            case MAX -> bounds.max();
            default -> null;
        };
    }

    @Override
    public void add(Selection rows) {
        throw new IllegalStateException("No row is read for an aggregate from metadata");
    }

    @Override
    public void finish() {
        output.addRows(1);
        for (int index = 0; index < results.size(); index++) {
            if (Values.isNull(results.get(index))) {
                output.column(index).addNull();
            } else {
                output.column(index).addNumber(results.get(index).getInteger());
            }
        }
    }
}
