package dev.sluice.scan.sample;

import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.Fragments;
import dev.sluice.protocol.Overheads;
import dev.sluice.scan.aggregate.Aggregator;
import dev.sluice.scan.aggregate.GroupCensus;
import dev.sluice.scan.expression.Compiler;
import dev.sluice.scan.format.UnitColumn;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.output.OutputBatch;
import dev.sluice.scan.vector.Selection;
import java.util.List;

/**
 * Sizes an aggregate: a group by encoding those of the first stop, and their number by a census. Later stops read only
 * the keys.
 */
final class GroupMeter implements OutputMeter {
    private static final int FEWEST_ROWS = 16;
    private static final int MAX_ROWS_PER_STOP = 4 * Selection.BATCH_ROWS;
    private static final int MAX_ROWS = 3 * MAX_ROWS_PER_STOP;

    /** Leaves the number of groups uncertain by about a fifth. */
    private static final int ENOUGH_RECURRENCES = 24;

    /** Lets the aggregator group as it would for a unit, which decides the order of the keys, in a table of modest size. */
    private static final int MAX_APPARENT_ROWS = 1 << 18;

    private final boolean hasKeys;
    private final int headerBytes;
    private final OutputBatch output;
    private final Aggregator aggregator;
    private final GroupCensus census;
    private final KeySpace keySpace;
    private double possibleGroups;
    private boolean aggregating = true;
    private int rowsBeforeStop;
    private int stops;
    private double sentRows;
    private double valueBytes;

    GroupMeter(Fragment fragment, long unitRows, List<UnitColumn> columns, Compiler compiler, MemoryAccount memory) {
        hasKeys = !OutputSize.isOneGroup(fragment);
        headerBytes = Overheads.batchBytes(fragment);
        output = new OutputBatch(Fragments.outputTypes(fragment), memory);
        aggregator = new Aggregator(
                fragment.getAggregation(), Math.min(unitRows, MAX_APPARENT_ROWS), compiler, output, memory);
        census = new GroupCensus(fragment.getAggregation().getKeysList(), compiler, memory);
        keySpace = new KeySpace(fragment.getAggregation().getKeysList(), columns, compiler);
    }

    @Override
    public void add(Selection survivors) {
        if (rows() == 0) {
            possibleGroups = keySpace.size(survivors);
        }
        if (!hasCountedEnough()) {
            census.add(survivors);
        }
        if (aggregating) {
            aggregator.add(survivors);
            drain();
        }
    }

    @Override
    public boolean wantsMore() {
        int rowsOfStop = rows() - rowsBeforeStop;
        if (hasCountedEnough() || rowsOfStop >= MAX_ROWS_PER_STOP) {
            return false;
        }
        // Past one batch, a key that changes slowly shows in two, and does not pass for a rare one.
        return rowsOfStop <= Selection.BATCH_ROWS || census.recurrences() < ENOUGH_RECURRENCES;
    }

    @Override
    public void endStop() {
        stops++;
        rowsBeforeStop = rows();
        aggregating = rows() < FEWEST_ROWS;
    }

    /** One stop cannot show that the keys differ from place to place. */
    @Override
    public boolean wantsAnotherStop() {
        return !hasCountedEnough() && stops < 2;
    }

    @Override
    public int rows() {
        return census.rows();
    }

    @Override
    public OutputSize finish() {
        aggregator.finish();
        drain();
        int header = headerBytes;
        double groupBytes = valueBytes / sentRows;
        return new OutputSize(
                rows(),
                hasCountedEnough() || census.recurrences() >= ENOUGH_RECURRENCES || rows() >= MAX_ROWS_PER_STOP,
                hasKeys ? census.groupsByRows(possibleGroups) : OutputSize.atMost(1),
                groups -> header + groups * groupBytes);
    }

    private boolean hasCountedEnough() {
        boolean sawMostGroups = census.groups() > possibleGroups / 2 && census.recurrences() >= ENOUGH_RECURRENCES;
        return hasKeys ? sawMostGroups || rows() >= MAX_ROWS : rows() > 0;
    }

    private void drain() {
        while (aggregator.drain()) {
            sentRows += output.rows();
            valueBytes += Math.max(0, output.encode().size() - headerBytes);
        }
    }
}
