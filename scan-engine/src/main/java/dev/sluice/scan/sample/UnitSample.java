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
    private static final int ENOUGH_SURVIVORS = 32;

    private final long rowCount;
    private final @Nullable Filter filter;
    private final @Nullable OutputMeter meter;
    private final List<Lookup> lookups;
    private final int[] rowStorage;
    private final Deadline cutOff;

    /** @param cutOff ends a stop that has begun. That is a last resort, since its first batch has paid for the pages. */
    UnitSample(Fragment fragment, Unit unit, boolean measuresOutput, Deadline cutOff, MemoryAccount memory) {
        this.cutOff = cutOff;
        rowCount = unit.rowCount();
        List<UnitColumn> columns = unit.columns(memory);
        Compiler compiler = new Compiler(memory, columns);
        filter = Filter.plan(fragment.getFiltersList(), columns, rowCount, compiler);
        if (!measuresOutput) {
            meter = null;
        } else if (fragment.hasAggregation()) {
            meter = new GroupMeter(fragment, rowCount, columns, compiler, memory);
        } else {
            meter = new RowMeter(fragment, compiler, memory);
        }
        lookups = Lookup.in(fragment, compiler, memory);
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
            // A stop lies in the middle of its part. The very first reads every column, and lies at the front instead,
            // where a column's page comes with its dictionary and needs no index to be found.
            int first = stop * places.size() / count;
            int end = (stop + 1) * places.size() / count;
            int start = found.isEmpty() ? first : first + Math.max(0, end - first - MAX_BATCHES_PER_STOP) / 2;
            Survivors.Stop seen = stopAt(places.subList(start, end), filter, found);
            found.add(seen, (double) openRows / (double) rowCount, (double) stops / count, (double) openRows / count);
            if (filter.nextCandidate(0) >= rowCount) {
                found.addEmptyUnit(stops);
                return;
            }
            if (found.areTooRareToFind() || (filter.keepsEveryRow() && (meter == null || !meter.wantsAnotherStop()))) {
                return;
            }
        }
    }

    /** Null if no survivor was measured. */
    @Nullable
    OutputSize outputSize() {
        return meter == null || meter.rows() == 0 ? null : meter.finish();
    }

    private Survivors.Stop stopAt(List<Long> places, Filter conjuncts, Survivors found) {
        int rows = 0;
        int kept = 0;
        for (int batch = 0; batch < Math.min(places.size(), MAX_BATCHES_PER_STOP); batch++) {
            boolean enough = kept >= ENOUGH_SURVIVORS && (meter == null || !meter.wantsMore());
            if (enough || (batch > 0 && cutOff.hasPassed())) {
                break;
            }
            long first = places.get(batch);
            int size = (int) Math.min(Selection.BATCH_ROWS, rowCount - first);
            Selection selection = Selection.batch(first, size, rowStorage);
            if (batch > 0 && kept == 0 && !found.wereFound()) {
                lookups.forEach(lookup -> lookup.add(selection));
            }
            conjuncts.apply(selection);
            rows += size;
            kept += selection.count();
            if (meter != null && selection.count() > 0) {
                meter.add(selection);
            }
        }
        if (meter != null) {
            meter.endStop();
        }
        if (kept == 0) {
            lookups.forEach(lookup -> found.addLookup(lookup.rarity()));
        }
        return new Survivors.Stop(rows, kept);
    }
}
