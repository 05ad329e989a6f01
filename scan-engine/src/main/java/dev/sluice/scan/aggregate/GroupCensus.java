package dev.sluice.scan.aggregate;

import dev.sluice.protocol.Expression;
import dev.sluice.scan.expression.Compiler;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.vector.Selection;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/**
 * Predicts how many groups more rows would have, from those seen exactly once and exactly twice (Chao's estimator). A
 * run of rows with the same key is one sighting, or a clustered key would pass for one with few values. For keys that
 * are clustered without being in runs, it also counts in how many batches each was seen, and believes the larger result.
 */
public final class GroupCensus {
    private static final double ENDLESS = 1e12;

    /** So few say nothing about how often the key changes. */
    private static final int FEW_RUNS = 3;

    /** If chance would bring this many and none came, the keys are not drawn by chance. */
    private static final int UNLIKELY_RECURRENCES = 3;

    private final MemoryAccount memory;
    private final Grouping table;
    private final int[] groups;
    private int[] runsOfGroup = new int[0];
    private int[] batchesOfGroup = new int[0];
    private int[] lastBatchOfGroup = new int[0];
    private int lastGroup = -1;
    private int runs;
    private int batches;
    private int rows;

    public GroupCensus(List<Expression> keys, Compiler compiler, MemoryAccount memory) {
        this.memory = memory;
        table = new HashGrouping(memory, keys.stream().map(compiler::compile).toList(), Aggregator.whichAreText(keys));
        groups = memory.ints(Selection.BATCH_ROWS);
    }

    public void add(Selection selection) {
        table.assign(selection, groups);
        batches++;
        rows += selection.count();
        runsOfGroup = memory.grow(runsOfGroup, table.size());
        batchesOfGroup = memory.grow(batchesOfGroup, table.size());
        lastBatchOfGroup = memory.grow(lastBatchOfGroup, table.size());
        for (int i = 0; i < selection.count(); i++) {
            int group = groups[selection.rows()[i]];
            batchesOfGroup[group] += lastBatchOfGroup[group] == batches ? 0 : 1;
            lastBatchOfGroup[group] = batches;
            if (group != lastGroup) {
                runsOfGroup[group]++;
                runs++;
                lastGroup = group;
            }
        }
    }

    public int rows() {
        return rows;
    }

    public int groups() {
        return table.size();
    }

    /** How often a key came back after another. The more, the surer the prediction. */
    public int recurrences() {
        return runs - table.size();
    }

    /**
     * Only after some rows. The function holds none of this census's memory.
     *
     * @param possibleGroups a bound on their number, which may be infinite
     */
    public DoubleUnaryOperator groupsByRows(double possibleGroups) {
        double space = Math.max(groups(), Math.min(possibleGroups, ENDLESS));
        double chanceRecurrences = runs + space * Math.expm1(-runs / space);
        boolean sorted = recurrences() == 0 && (runs < rows || chanceRecurrences > UNLIKELY_RECURRENCES);
        if (sorted && runs > FEW_RUNS) {
            double groupsPerRow = (double) runs / rows;
            return wanted -> Math.min(space, wanted * groupsPerRow);
        }
        // Chao's estimator gives a lower bound, and a very low one for few rows. So unless keys come back more often
        // than chance would have it, they are taken to be drawn evenly from all that are possible.
        if (recurrences() <= chanceRecurrences + 2 * Math.sqrt(chanceRecurrences) && runs > FEW_RUNS) {
            double unseen = space - groups();
            return new Curve(rows, groups(), runs * unseen / space, unseen)::groups;
        }
        Curve byRuns = curve(runsOfGroup, runs);
        Curve byBatches = curve(batchesOfGroup, batches);
        return wanted -> Math.min(space, Math.max(byRuns.groups(wanted), byBatches.groups(wanted)));
    }

    private Curve curve(int[] sightingsOfGroup, int occasions) {
        double once = 0;
        double twice = 0;
        for (int group = 0; group < table.size(); group++) {
            once += sightingsOfGroup[group] == 1 ? 1 : 0;
            twice += sightingsOfGroup[group] == 2 ? 1 : 0;
        }
        double unseen = (occasions - 1.0) / occasions * once * Math.max(0, once - 1) / (2 * (twice + 1));
        return new Curve(rows, table.size(), once, unseen);
    }

    private record Curve(double rows, double seen, double once, double unseen) {
        /** New groups first come at the rate of those seen once, and then ever more slowly. */
        double groups(double wanted) {
            if (wanted <= rows || unseen == 0) {
                return Math.min(wanted, seen);
            }
            return seen - unseen * Math.expm1(-once * (wanted / rows - 1) / unseen);
        }
    }
}
