package dev.sluice.scan.aggregate;

import dev.sluice.protocol.Aggregation;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Types;
import dev.sluice.scan.expression.Compiler;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.output.Operator;
import dev.sluice.scan.output.OutputBatch;
import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The partial aggregate. It flushes its groups at the end of the unit, and earlier whenever they outgrow their memory or
 * a batch needs another {@link Grouping}.
 */
public final class Aggregator implements Operator {
    private static final long MAX_GROUP_BYTES = 48 << 20;

    private final OutputBatch output;
    private final int keyCount;
    private final Measures measures;
    private final Groupings groupings;
    private final long maxBytes;
    private final int[] groups;
    private final int[] positions;
    private final Vector column;

    private @Nullable Grouping grouping;

    /** A batch that waits until the groups before it have gone out. */
    private @Nullable Selection waiting;

    private long batches;
    private boolean flushing;
    private boolean finished;
    private int nextToFlush;

    public Aggregator(
            Aggregation aggregation, long unitRows, Compiler compiler, OutputBatch output, MemoryAccount memory) {
        this.output = output;
        List<Expression> keys = aggregation.getKeysList();
        keyCount = keys.size();
        measures = new Measures(aggregation.getMeasuresList(), compiler, memory);
        // Arrays double as they grow, so the groups may hold twice what they use.
        maxBytes = Math.min(MAX_GROUP_BYTES, memory.poolLimit() / 16);
        // A quarter is left for the text of MIN and MAX.
        int maxDenseGroups = (int) Math.max(1, maxBytes * 3 / 4 / measures.usedBytes(1));
        groupings = new Groupings(
                memory, keys.stream().map(compiler::compile).toList(), whichAreText(keys), unitRows, maxDenseGroups);
        groups = memory.ints(Selection.BATCH_ROWS);
        positions = memory.ints(Selection.BATCH_ROWS);
        column = new Vector(memory);
    }

    static boolean[] whichAreText(List<Expression> keys) {
        boolean[] text = new boolean[keys.size()];
        for (int index = 0; index < text.length; index++) {
            text[index] = Types.isText(keys.get(index).getType());
        }
        return text;
    }

    @Override
    public void add(Selection rows) {
        if (grouping == null) {
            grouping = groupings.start(rows, groups);
        } else if ((Long.bitCount(++batches) == 1 && groupings.hasBetterThan(grouping, rows))
                || !grouping.assign(rows, groups)) {
            waiting = rows;
            flushing = true;
            return;
        }
        measures.add(rows, groups, grouping.size());
        flushing = grouping.isFull() || grouping.usedBytes() + measures.usedBytes(grouping.size()) > maxBytes;
    }

    @Override
    public void finish() {
        flushing = grouping != null;
        finished = true;
    }

    @Override
    public boolean drain() {
        Grouping flushed = grouping;
        if (!flushing || flushed == null) {
            return false;
        }
        int count = measures.listUsedGroups(nextToFlush, flushed.size(), groups);
        nextToFlush = count < groups.length ? flushed.size() : groups[count - 1] + 1;
        if (count > 0) {
            write(flushed, Selection.batch(0, count, positions));
        }
        if (nextToFlush == flushed.size()) {
            flushing = false;
            if (!finished) {
                startAfresh(flushed);
            }
        }
        return true;
    }

    private void write(Grouping flushed, Selection rows) {
        output.addRows(rows.count());
        for (int key = 0; key < keyCount; key++) {
            flushed.readKey(key, groups, rows, column);
            output.column(key).addAll(column, rows);
        }
        for (int measure = 0; measure < measures.count(); measure++) {
            measures.read(measure, groups, rows, column);
            output.column(keyCount + measure).addAll(column, rows);
        }
    }

    private void startAfresh(Grouping flushed) {
        measures.clear(flushed.size());
        flushed.clear();
        nextToFlush = 0;
        Selection rows = waiting;
        if (rows != null) {
            waiting = null;
            grouping = null;
            add(rows);
        }
    }
}
