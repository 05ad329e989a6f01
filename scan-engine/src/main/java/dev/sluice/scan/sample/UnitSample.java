package dev.sluice.scan.sample;

import dev.sluice.protocol.Fragment;
import dev.sluice.scan.expression.Compiler;
import dev.sluice.scan.filter.Filter;
import dev.sluice.scan.format.Unit;
import dev.sluice.scan.format.UnitColumn;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.vector.Selection;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs the filter at stops that are spread over the rows which a unit's indexes leave open. A stop costs a page of each
 * filtered column, so it reads on for about a page unless it soon has enough survivors.
 */
final class UnitSample {
    private static final int MAX_PLACES = 2048;
    private static final int MAX_BATCHES_PER_STOP = 9;
    private static final int ENOUGH_SURVIVORS = 64;

    private final Fragment fragment;
    private final long rowCount;
    private final @Nullable Filter filter;
    private final OutputMeter meter;
    private final int[] rowStorage;
    private boolean measuring;

    UnitSample(Fragment fragment, Unit unit, boolean measuresOutput, MemoryAccount memory) {
        this.fragment = fragment;
        rowCount = unit.rowCount();
        measuring = measuresOutput;
        List<UnitColumn> columns = unit.columns(memory);
        Compiler compiler = new Compiler(memory, columns);
        filter = Filter.plan(fragment.getFiltersList(), columns, rowCount, compiler);
        meter = fragment.hasAggregation()
                ? new GroupMeter(fragment, compiler, memory)
                : new RowMeter(fragment, compiler, memory);
        rowStorage = memory.ints(Selection.BATCH_ROWS);
    }

    /** A stop whose share of the time has passed is left out, so a short budget thins the stops and keeps them spread. */
    void take(int stops, Survivors found, Deadline deadline) {
        if (filter == null) {
            found.addEmptyUnit(stops);
            return;
        }
        long step = Math.max(Selection.BATCH_ROWS, rowCount / MAX_PLACES);
        List<Long> places = new ArrayList<>();
        long openRows = 0;
        for (long row = filter.nextCandidate(0); row < rowCount; ) {
            long rows = Math.min(step, rowCount - row);
            places.add(row);
            openRows += rows;
            row = filter.nextCandidate(row + rows);
        }
        int count = Math.min(stops, places.size());
        for (int stop = 0; stop < count; stop++) {
            if (stop > 0 && deadline.scaled((stop + 1.0) / count).hasPassed()) {
                continue;
            }
            // The stop starts a little into its part, and never leaves it.
            int first = stop * places.size() / count;
            int end = (stop + 1) * places.size() / count;
            int start = first + Math.max(0, end - first - MAX_BATCHES_PER_STOP) / 2;
            Survivors.Stop seen = stopAt(places.subList(start, end), filter, deadline);
            found.add(seen, (double) openRows / (double) rowCount, (double) stops / count, (double) openRows / count);
            measuring &= !meter.hasEnough(true);
            if (filter.nextCandidate(0) >= rowCount) {
                found.addEmptyUnit(stops);
                return;
            }
            if (!measuring && filter.keepsEveryRow()) {
                return;
            }
        }
    }

    OutputSize outputSize() {
        return meter.rows() == 0 ? OutputSize.unseen(fragment) : meter.finish();
    }

    private Survivors.Stop stopAt(List<Long> places, Filter conjuncts, Deadline deadline) {
        int rows = 0;
        int kept = 0;
        for (int batch = 0; batch < Math.min(places.size(), MAX_BATCHES_PER_STOP); batch++) {
            boolean enough = kept >= ENOUGH_SURVIVORS && (!measuring || batch >= meter.batchesPerStop());
            if (enough || (batch > 0 && deadline.hasPassed())) {
                break;
            }
            long first = places.get(batch);
            int size = (int) Math.min(Selection.BATCH_ROWS, rowCount - first);
            Selection selection = Selection.batch(first, size, rowStorage);
            conjuncts.apply(selection);
            rows += size;
            kept += selection.count();
            if (measuring && selection.count() > 0) {
                meter.add(selection);
                measuring = !meter.hasEnough(false);
            }
        }
        return new Survivors.Stop(rows, kept);
    }
}
