package dev.sluice.scan;

import com.google.protobuf.ByteString;
import dev.sluice.protocol.Commit;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.Fragments;
import dev.sluice.protocol.OutputBound;
import dev.sluice.protocol.Reason;
import dev.sluice.scan.aggregate.Aggregator;
import dev.sluice.scan.aggregate.MetadataAggregate;
import dev.sluice.scan.expression.Compiler;
import dev.sluice.scan.expression.Evaluator;
import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.filter.Filter;
import dev.sluice.scan.filter.JoinFilters;
import dev.sluice.scan.format.Unit;
import dev.sluice.scan.format.UnitColumn;
import dev.sluice.scan.join.JoinCondition;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.output.Operator;
import dev.sluice.scan.output.OutputBatch;
import dev.sluice.scan.output.Projection;
import dev.sluice.scan.output.TopN;
import dev.sluice.scan.vector.Selection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a fragment over one unit. No state outlives it, so a hand-back at any point leaves nothing to repair. */
final class UnitScan {
    /** Output below this says too little about the rest of the unit, and costs too little to matter. */
    private static final long MIN_JUDGED_BYTES = 128 << 10;

    /** The share of a bound that is sent before a unit is judged by its course: the most that declining wastes. */
    private static final double JUDGED_SHARE = 1.0 / 32;

    private final long rowCount;
    private final long inputBytes;
    private final long limit;
    private final OutputBound bound;
    private final @Nullable Filter filter;
    /** Null if the unit was pruned without them, as the engine would prune it. */
    private final @Nullable JoinFilters joinFilters;

    private final OutputBatch output;
    private final Operator operator;
    private final int[] rowStorage;

    private long rowsScanned;
    private long rowsSurvived;
    private long rowsReturned;
    private long sentBytes;
    private boolean inputDone;
    private boolean done;

    UnitScan(
            Fragment fragment,
            List<JoinCondition> joins,
            Unit unit,
            long limit,
            OutputBound bound,
            MemoryAccount memory) {
        this.limit = limit;
        this.bound = bound;
        List<UnitColumn> columns = unit.columns(memory);
        rowCount = unit.rowCount();
        inputBytes = columns.stream().mapToLong(UnitColumn::storedBytes).sum();
        Compiler compiler = new Compiler(memory, columns);
        Filter planned = Filter.plan(fragment.getFiltersList(), columns, rowCount, compiler);
        joinFilters = planned == null ? null : planned.addJoinFilters(joins, columns, compiler);
        filter = joinFilters == null || joinFilters.rejectEveryRow() ? null : planned;
        output = new OutputBatch(Fragments.outputTypes(fragment), memory);
        Operator summary = filter != null && filter.keepsEveryRow()
                ? MetadataAggregate.plan(fragment, columns, rowCount, output)
                : null;
        operator = summary != null ? summary : operator(fragment, compiler, memory);
        rowsScanned = summary != null ? rowCount : 0;
        rowStorage = memory.ints(Selection.BATCH_ROWS);
    }

    private Operator operator(Fragment fragment, Compiler compiler, MemoryAccount memory) {
        if (fragment.hasAggregation()) {
            return new Aggregator(fragment.getAggregation(), rowCount, compiler, output, memory);
        }
        List<Evaluator> projections =
                fragment.getProjectionsList().stream().map(compiler::compile).toList();
        return fragment.getOrderCount() > 0
                ? new TopN(fragment, projections, output, memory)
                : new Projection(projections, output);
    }

    /** Does about one batch of work, and returns an encoded batch if that filled one. */
    @Nullable
    ByteString advance() {
        if (!operator.drain()) {
            if (inputDone) {
                done = true;
                return output.rows() > 0 ? encode() : null;
            }
            if (filter != null && rowsScanned < rowCount && rowsSurvived < limit) {
                scanBatch(filter);
            } else {
                inputDone = true;
                operator.finish();
            }
        }
        return output.isFull() ? encode() : null;
    }

    boolean isDone() {
        return done;
    }

    Commit.Builder commit() {
        Commit.Builder commit = Commit.newBuilder()
                .setPruned(filter == null)
                .setRowsScanned(rowsScanned)
                .setRowsReturned(rowsReturned);
        if (joinFilters != null) {
            commit.setInputBytes(inputBytes)
                    .setRowsRejectedByJoinFilters(joinFilters.rowsRejected())
                    .setJoinFiltersDropped(joinFilters.dropped());
        }
        return commit;
    }

    private void scanBatch(Filter conjuncts) {
        rowsScanned = conjuncts.nextCandidate(rowsScanned);
        int size = (int) Math.min(Selection.BATCH_ROWS, rowCount - rowsScanned);
        if (size == 0) {
            return;
        }
        Selection rows = Selection.batch(rowsScanned, size, rowStorage);
        conjuncts.apply(rows);
        rows.shrink((int) Math.min(rows.count(), limit - rowsSurvived));
        if (rows.count() > 0) {
            operator.add(rows);
        }
        rowsScanned += size;
        rowsSurvived += rows.count();
    }

    private ByteString encode() {
        rowsReturned += output.rows();
        ByteString batch = output.encode();
        sentBytes += batch.size();
        long maxBytes = bound.getMaxUnitBytes();
        if (maxBytes > 0 && (sentBytes > maxBytes || isOnCourseToPass((double) maxBytes))) {
            throw new HandBackException(Reason.OUTPUT_TOO_LARGE, "more output than the client can hold");
        }
        if (bound.getMaxSelectivity() > 0 && isOnCourseToPass(bound.getMaxSelectivity() * (double) inputBytes)) {
            throw new HandBackException(Reason.NOT_SELECTIVE, "the output is nearly as large as the input");
        }
        return batch;
    }

    /** Once all rows are scanned the work is paid for, and sending the rest beats having the engine start again. */
    private boolean isOnCourseToPass(double bytes) {
        if (inputDone || sentBytes < MIN_JUDGED_BYTES || (double) sentBytes < JUDGED_SHARE * bytes) {
            return false;
        }
        double growth = Math.min((double) rowCount / (double) rowsScanned, (double) limit / (double) rowsSurvived);
        return (double) sentBytes * growth > bytes;
    }
}
