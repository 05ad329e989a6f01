package dev.sluice.scan.aggregate;

import dev.sluice.protocol.Aggregation;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Measure;
import dev.sluice.protocol.MeasureKind;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;
import dev.sluice.scan.expression.Compiler;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.output.Operator;
import dev.sluice.scan.output.OutputBatch;
import dev.sluice.scan.output.OutputColumn;
import dev.sluice.scan.vector.Selection;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;

/** The partial aggregate. It emits its groups at the end of the unit, and earlier whenever they outgrow their memory. */
public final class Aggregator implements Operator {
    private static final long MAX_GROUP_BYTES = 48 << 20;

    /** If this many rows hardly shrink, a large table is not worth its cache misses, and each batch goes out at once. */
    private static final long TRIAL_ROWS = 1 << 18;

    private static final int BATCHES_BETWEEN_TRIALS = 1024;

    private final MemoryAccount memory;
    private final OutputBatch output;
    private final GroupTable table;
    private final Grouper grouper;
    private final GroupCounter rowCounts;
    private final Map<Expression, Argument> arguments = new LinkedHashMap<>();
    private final List<Accumulator> accumulators = new ArrayList<>();
    /** For each output column, what adds a group's value to it. */
    private final List<IntConsumer> writers = new ArrayList<>();

    private long rowsInTable;
    private long batchesWithoutTable;
    private boolean flushing;
    private int flushedGroups;

    public Aggregator(Aggregation aggregation, Compiler compiler, OutputBatch output, MemoryAccount memory) {
        this.memory = memory;
        this.output = output;
        List<Expression> keys = aggregation.getKeysList();
        boolean[] text = new boolean[keys.size()];
        for (int index = 0; index < text.length; index++) {
            text[index] = Types.isText(keys.get(index).getType());
        }
        table = new GroupTable(memory, text);
        grouper = new Grouper(memory, keys.stream().map(compiler::compile).toList(), table);
        rowCounts = new GroupCounter(memory);
        for (int index = 0; index < text.length; index++) {
            int key = index;
            writers.add(group -> output.column(key).add(table.key(key), group));
        }
        for (Measure measure : aggregation.getMeasuresList()) {
            writers.add(plan(measure, compiler, output.column(writers.size())));
        }
    }

    private IntConsumer plan(Measure measure, Compiler compiler, OutputColumn column) {
        if (!measure.hasArgument()) {
            return group -> column.addNumber(rowCounts.get(group));
        }
        Argument argument = arguments.computeIfAbsent(
                measure.getArgument(), expression -> new Argument(memory, compiler.compile(expression), rowCounts));
        if (measure.getKind() == MeasureKind.COUNT) {
            return group -> column.addNumber(argument.count(group));
        }
        Accumulator accumulator = accumulator(measure, compiler);
        accumulators.add(accumulator);
        argument.feed(accumulator);
        return group -> {
            if (argument.count(group) == 0) {
                column.addNull();
            } else {
                accumulator.write(group, column);
            }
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

    @Override
    public void add(Selection rows) {
        int[] groups = grouper.assign(rows);
        rowCounts.add(rows, groups, table.size());
        for (Argument argument : arguments.values()) {
            argument.add(rows, groups, table.size());
        }
        rowsInTable += rows.count();
        if (rowsInTable >= TRIAL_ROWS && table.size() > rowsInTable - rowsInTable / 16) {
            batchesWithoutTable = BATCHES_BETWEEN_TRIALS;
        }
        // Arrays double as they grow, so the groups may hold twice what they use.
        flushing = batchesWithoutTable-- > 0 || usedBytes() > Math.min(MAX_GROUP_BYTES, memory.poolLimit() / 16);
    }

    private long usedBytes() {
        long bytes = table.usedBytes() + (long) table.size() * Long.BYTES * (1 + arguments.size());
        for (Accumulator accumulator : accumulators) {
            bytes += accumulator.usedBytes(table.size());
        }
        return bytes;
    }

    @Override
    public void finish() {
        flushing = table.size() > 0;
    }

    @Override
    public boolean drain() {
        if (!flushing) {
            return false;
        }
        int end = Math.min(table.size(), flushedGroups + Selection.BATCH_ROWS);
        output.addRows(end - flushedGroups);
        for (IntConsumer writer : writers) {
            for (int group = flushedGroups; group < end; group++) {
                writer.accept(group);
            }
        }
        flushedGroups = end;
        if (end == table.size()) {
            grouper.clear();
            rowCounts.clear(end);
            arguments.values().forEach(argument -> argument.clear(end));
            rowsInTable = 0;
            flushedGroups = 0;
            flushing = false;
        }
        return true;
    }
}
