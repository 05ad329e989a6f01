package dev.sluice.scan.aggregate;

import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Measure;
import dev.sluice.protocol.MeasureKind;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;
import dev.sluice.scan.expression.Compiler;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Vector;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The states of all of an aggregate's measures, by group number. */
final class Measures {
    private interface Reader {
        void read(int[] groups, Selection positions, Vector out);
    }

    private final MemoryAccount memory;
    private final GroupCounter rowCounts;
    private final Map<Expression, Argument> arguments = new LinkedHashMap<>();
    private final List<Accumulator> accumulators = new ArrayList<>();
    private final List<Reader> readers;
    private @Nullable RowsByGroup rowsByGroup;

    Measures(List<Measure> measures, Compiler compiler, MemoryAccount memory) {
        this.memory = memory;
        rowCounts = new GroupCounter(memory);
        readers = measures.stream().map(measure -> plan(measure, compiler)).toList();
    }

    int count() {
        return readers.size();
    }

    void add(Selection rows, int[] groups, int groupCount) {
        RowsByGroup sorted = sort(rows, groups, groupCount);
        if (sorted == null) {
            rowCounts.add(rows, groups, groupCount);
        } else {
            rowCounts.add(sorted);
        }
        for (Argument argument : arguments.values()) {
            argument.add(rows, groups, groupCount, sorted);
        }
    }

    /** Null where sorting would not pay. */
    private @Nullable RowsByGroup sort(Selection rows, int[] groups, int groupCount) {
        if (groupCount < 2 || groupCount > RowsByGroup.MAX_GROUPS || accumulators.isEmpty() || !rows.isDense()) {
            return null;
        }
        if (rowsByGroup == null || rowsByGroup.groupCount < groupCount) {
            rowsByGroup = new RowsByGroup(memory, groupCount);
        }
        rowsByGroup.sort(rows, groups);
        return rowsByGroup;
    }

    /** Fills the array with those of a range of groups that have rows, as far as they fit, and returns how many. */
    int listUsedGroups(int from, int to, int[] groups) {
        return rowCounts.listPositive(from, to, groups);
    }

    /** Fills the positions, which start at 0 and have no gaps, with one measure of the groups that the array has there. */
    void read(int measure, int[] groups, Selection positions, Vector out) {
        out.clear();
        readers.get(measure).read(groups, positions, out);
    }

    long usedBytes(int groupCount) {
        long bytes = (long) groupCount * Long.BYTES * (1 + arguments.size());
        for (Accumulator accumulator : accumulators) {
            bytes += accumulator.usedBytes(groupCount);
        }
        return bytes;
    }

    void clear(int groupCount) {
        rowCounts.clear(groupCount);
        arguments.values().forEach(argument -> argument.clear(groupCount));
    }

    private Reader plan(Measure measure, Compiler compiler) {
        if (!measure.hasArgument()) {
            return (groups, positions, out) -> rowCounts.read(groups, positions.count(), out.values);
        }
        Argument argument = arguments.computeIfAbsent(
                measure.getArgument(), expression -> new Argument(memory, compiler.compile(expression), rowCounts));
        if (measure.getKind() == MeasureKind.COUNT) {
            return (groups, positions, out) -> argument.readCounts(groups, positions.count(), out.values);
        }
        Accumulator accumulator = accumulator(measure, compiler);
        accumulators.add(accumulator);
        argument.feed(accumulator);
        return (groups, positions, out) -> {
            accumulator.read(groups, positions, out);
            argument.markGroupsWithoutValues(groups, positions.count(), out);
        };
    }

    private Accumulator accumulator(Measure measure, Compiler compiler) {
        Type type = measure.getType();
        return switch (measure.getKind()) {
            case SUM -> Types.isFloating(type) ? new FloatSum(memory) : new ExactSum(memory, type);
            case MEAN -> new Moments(memory, null);
            case CO_MOMENT -> new Moments(memory, compiler.compile(measure.getSecondArgument()));
            default -> new Extreme(memory, type, measure.getKind() == MeasureKind.MAX);
        };
    }
}
