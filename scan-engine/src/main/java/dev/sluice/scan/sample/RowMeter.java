package dev.sluice.scan.sample;

import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.Fragments;
import dev.sluice.protocol.Overheads;
import dev.sluice.scan.expression.Compiler;
import dev.sluice.scan.expression.Evaluator;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.output.OutputBatch;
import dev.sluice.scan.output.Projection;
import dev.sluice.scan.vector.Selection;
import java.util.List;

/**
 * Sizes a projection. A small batch is mostly headers and dictionaries, so all the rows and half of them are each
 * encoded, and the difference is what a further row costs.
 */
final class RowMeter implements OutputMeter {
    private static final int ENOUGH_ROWS = 48;

    private final Fragment fragment;
    private final OutputBatch all;
    private final OutputBatch half;
    private final Projection intoAll;
    private final Projection intoHalf;

    RowMeter(Fragment fragment, Compiler compiler, MemoryAccount memory) {
        this.fragment = fragment;
        List<Evaluator> projections =
                fragment.getProjectionsList().stream().map(compiler::compile).toList();
        all = new OutputBatch(Fragments.outputTypes(fragment), memory);
        half = new OutputBatch(Fragments.outputTypes(fragment), memory);
        intoAll = new Projection(projections, all);
        intoHalf = new Projection(projections, half);
    }

    @Override
    public void add(Selection survivors) {
        intoAll.add(survivors);
        survivors.shrink(all.rows() / 2 - half.rows());
        if (survivors.count() > 0) {
            intoHalf.add(survivors);
        }
    }

    @Override
    public int rows() {
        return all.rows();
    }

    @Override
    public boolean hasEnough(boolean stopEnded) {
        return all.isFull() || all.rows() >= (stopEnded ? ENOUGH_ROWS : Selection.BATCH_ROWS / 2);
    }

    @Override
    public int batchesPerStop() {
        return 4;
    }

    @Override
    public OutputSize finish() {
        int rows = all.rows();
        int halfRows = half.rows();
        double bytes = all.encode().size();
        double halfBytes =
                halfRows == 0 ? Overheads.batchBytes(fragment) : half.encode().size();
        double rowBytes = Math.min(bytes / rows, Math.max(0, bytes - halfBytes) / (rows - halfRows));
        return new OutputSize(
                rows,
                rows >= ENOUGH_ROWS / 2,
                bytes - rows * rowBytes,
                rowBytes,
                OutputSize.atMost(OutputSize.limit(fragment)));
    }
}
