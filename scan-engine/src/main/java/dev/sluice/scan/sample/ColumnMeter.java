package dev.sluice.scan.sample;

import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Overheads;
import dev.sluice.protocol.Types;
import dev.sluice.scan.aggregate.GroupCensus;
import dev.sluice.scan.expression.Compiler;
import dev.sluice.scan.expression.Evaluator;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.output.OutputBatch;
import dev.sluice.scan.output.Projection;
import dev.sluice.scan.vector.Dictionary;
import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Vector;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Sizes one projected column by encoding some of it. Headers do not grow with the rows, and text from a dictionary is
 * sent once per batch, so a small batch cannot simply be scaled up.
 */
final class ColumnMeter {
    /** Packed bits are padded to a whole word. */
    private static final int MEAN_PADDING_BYTES = Long.BYTES / 2;

    private final Expression expression;
    private final Compiler compiler;
    private final MemoryAccount memory;
    private final Evaluator evaluator;
    private final OutputBatch output;
    private final Projection projection;
    private @Nullable GroupCensus entries;
    private int dictionarySize;
    private boolean hasNulls;

    ColumnMeter(Expression expression, Compiler compiler, MemoryAccount memory) {
        this.expression = expression;
        this.compiler = compiler;
        this.memory = memory;
        evaluator = compiler.compile(expression);
        output = new OutputBatch(List.of(expression.getType()), memory);
        projection = new Projection(List.of(evaluator), output);
    }

    void add(Selection survivors) {
        Vector vector = evaluator.evaluate(survivors);
        Dictionary dictionary = vector.dictionary;
        hasNulls |= vector.hasNulls;
        // A dictionary that the writer gave up on has too many values to matter.
        if (output.rows() == 0 && dictionary != null && dictionary.coversUnit() && Types.isText(expression.getType())) {
            entries = new GroupCensus(List.of(expression), compiler, memory);
            dictionarySize = dictionary.size();
        }
        if (entries != null) {
            entries.add(survivors);
        }
        projection.add(survivors);
    }

    boolean isFull() {
        return output.isFull();
    }

    /** From a batch's rows to this column's bytes in it. */
    DoubleUnaryOperator finish() {
        double seenRows = output.rows();
        double header = Overheads.COLUMN_BYTES + MEAN_PADDING_BYTES + (hasNulls ? Overheads.FRAME_BYTES : 0);
        double values = Math.max(0, output.encode().size() - Overheads.BATCH_BYTES - header);
        if (entries == null) {
            return rows -> header + values * rows / seenRows;
        }
        double entryBytes = Math.max(0, values - idBytes(seenRows, entries.groups())) / entries.groups();
        DoubleUnaryOperator entriesByRows = entries.groupsByRows(dictionarySize);
        return rows -> {
            double count = entriesByRows.applyAsDouble(rows);
            return header + count * entryBytes + idBytes(rows, count);
        };
    }

    /** There are no ids unless some entry is shared. */
    private static double idBytes(double rows, double entryCount) {
        int bits = Long.SIZE - Long.numberOfLeadingZeros(Math.round(entryCount) - 1);
        return rows - entryCount < 1 ? 0 : Overheads.FRAME_BYTES + Integer.BYTES + rows * bits / Byte.SIZE;
    }
}
