package dev.sluice.scan.sample;

import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.Fragments;
import dev.sluice.protocol.Overheads;
import dev.sluice.scan.aggregate.Aggregator;
import dev.sluice.scan.aggregate.GroupCensus;
import dev.sluice.scan.expression.Compiler;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.output.OutputBatch;
import dev.sluice.scan.vector.Selection;

/** Sizes an aggregate: a group by encoding those of the sample, and their number by a census. */
final class GroupMeter implements OutputMeter {
    private static final int WELL_FOUNDED_ROWS = 512;
    private static final int ENOUGH_ROWS = 8 * Selection.BATCH_ROWS;

    private final boolean hasKeys;
    private final int headerBytes;
    private final OutputBatch output;
    private final Aggregator aggregator;
    private final GroupCensus census;
    private int rows;
    private double sentRows;
    private double valueBytes;

    GroupMeter(Fragment fragment, Compiler compiler, MemoryAccount memory) {
        hasKeys = !OutputSize.isOneGroup(fragment);
        headerBytes = Overheads.batchBytes(fragment);
        output = new OutputBatch(Fragments.outputTypes(fragment), memory);
        aggregator = new Aggregator(fragment.getAggregation(), ENOUGH_ROWS, compiler, output, memory);
        census = new GroupCensus(fragment.getAggregation().getKeysList(), compiler, memory);
    }

    @Override
    public void add(Selection survivors) {
        rows += survivors.count();
        census.add(survivors);
        aggregator.add(survivors);
        drain();
    }

    @Override
    public int rows() {
        return rows;
    }

    @Override
    public boolean hasEnough(boolean stopEnded) {
        return rows >= (hasKeys ? ENOUGH_ROWS : 1);
    }

    /** A key that changes slowly then shows in two batches, and does not pass for a rare one. */
    @Override
    public int batchesPerStop() {
        return 2;
    }

    @Override
    public OutputSize finish() {
        aggregator.finish();
        drain();
        return new OutputSize(
                rows,
                !hasKeys || rows >= WELL_FOUNDED_ROWS,
                headerBytes,
                valueBytes / sentRows,
                hasKeys ? census.groupsByRows() : OutputSize.atMost(1));
    }

    private void drain() {
        while (aggregator.drain()) {
            sentRows += output.rows();
            valueBytes += Math.max(0, output.encode().size() - headerBytes);
        }
    }
}
