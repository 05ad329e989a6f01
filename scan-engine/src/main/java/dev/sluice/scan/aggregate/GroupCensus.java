package dev.sluice.scan.aggregate;

import dev.sluice.protocol.Expression;
import dev.sluice.scan.expression.Compiler;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.vector.Selection;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/**
 * Predicts how many groups more rows would have, from the groups seen in exactly one and exactly two batches (Chao's
 * incidence estimator). Counting batches and not rows keeps a clustered key from passing for one with few values.
 */
public final class GroupCensus {
    /** So few runs in a batch say nothing about how many more there are. */
    private static final int FEW_GROUPS = 8;

    private final MemoryAccount memory;
    private final Grouping table;
    private final int[] groups;
    private int[] batchesOfGroup = new int[0];
    private int[] lastBatchOfGroup = new int[0];
    private int batches;
    private long rows;

    /** Of rows with the same key, one after another. */
    private long runs;

    public GroupCensus(List<Expression> keys, Compiler compiler, MemoryAccount memory) {
        this.memory = memory;
        table = new HashGrouping(memory, keys.stream().map(compiler::compile).toList(), Aggregator.whichAreText(keys));
        groups = memory.ints(Selection.BATCH_ROWS);
    }

    public void add(Selection selection) {
        table.assign(selection, groups);
        batches++;
        rows += selection.count();
        batchesOfGroup = memory.grow(batchesOfGroup, table.size());
        lastBatchOfGroup = memory.grow(lastBatchOfGroup, table.size());
        for (int i = 0; i < selection.count(); i++) {
            int group = groups[selection.rows()[i]];
            batchesOfGroup[group] += lastBatchOfGroup[group] == batches ? 0 : 1;
            lastBatchOfGroup[group] = batches;
            runs += i > 0 && groups[selection.rows()[i - 1]] == group ? 0 : 1;
        }
    }

    /** The function holds none of this census's memory. */
    public DoubleUnaryOperator groupsByRows() {
        double seen = table.size();
        double seenRows = (double) rows;
        double once = seenIn(1);
        double unseen = batches == 1
                ? (seen * 2 > (double) runs && seen > FEW_GROUPS ? seen * seenRows : 0)
                : (batches - 1.0) / batches * once * Math.max(0, once - 1) / (2 * (seenIn(2) + 1.0));
        return wanted -> {
            if (wanted <= seenRows || unseen == 0) {
                return Math.min(wanted, seen);
            }
            // New groups first come at the rate of those seen once, and then ever more slowly.
            return seen - unseen * Math.expm1(-once * (wanted / seenRows - 1) / unseen);
        };
    }

    private int seenIn(int batchCount) {
        int found = 0;
        for (int group = 0; group < table.size(); group++) {
            found += batchesOfGroup[group] == batchCount ? 1 : 0;
        }
        return found;
    }
}
