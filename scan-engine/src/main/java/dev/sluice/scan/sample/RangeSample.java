package dev.sluice.scan.sample;

import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.Overheads;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Sample;
import dev.sluice.scan.expression.Compiler;
import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.filter.Filter;
import dev.sluice.scan.format.ByteSource;
import dev.sluice.scan.format.ColumnIndex;
import dev.sluice.scan.format.Unit;
import dev.sluice.scan.format.UnitColumn;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.memory.MemoryPool;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Estimates the units of one range. Statistics sort them into those that keep no row, every row or some. Only for the
 * last must the share be sampled: at a few places first, and at many if those disagree or find too little.
 */
public final class RangeSample {
    private static final int MAX_SURVEYED_UNITS = 64;

    /** Opening a unit costs its dictionaries, so few are opened unless they are small. */
    private static final int FIRST_UNITS = 2;

    private static final int SMALL_UNIT_ROWS = 20_000;
    private static final int FIRST_STOPS = 4;
    private static final int SECOND_UNITS = 8;
    private static final int SECOND_STOPS = 48;

    /** Gives each column a window of about a page. A scan's would be read far beyond the rows that are wanted. */
    private static final long APPARENT_POOL_BYTES_PER_COLUMN = 4 << 20;

    private final Fragment fragment;
    private final ByteSource source;
    private final MemoryPool pool;
    private final Deadline deadline;
    private final List<Unit> keepingAll = new ArrayList<>();
    private final List<Unit> keepingSome = new ArrayList<>();
    private final Survivors survivors = new Survivors();
    private OutputSize output;
    private int surveyed;
    private double inputBytes;

    public RangeSample(Fragment fragment, ByteSource source, MemoryPool pool, Deadline deadline) {
        this.fragment = fragment;
        this.source = source;
        this.pool = pool;
        this.deadline = deadline;
        output = OutputSize.unseen(fragment);
    }

    public Sample take(List<Unit> units) {
        for (Unit unit : spread(units, MAX_SURVEYED_UNITS)) {
            if (surveyed == 0 || !deadline.scaled(inputBytes > 0 ? 0.5 : 2).hasPassed()) {
                survey(unit);
            }
        }
        if (!keepingAll.isEmpty()) {
            visit(keepingAll, 1, FIRST_STOPS, new Survivors(), deadline);
        }
        // Once a unit is seen to have survivors, their number does not change the size of its one group.
        if (OutputSize.isOneGroup(fragment) && !keepingSome.isEmpty()) {
            visit(keepingSome, 1, 1, survivors, deadline);
        }
        boolean settled = survivors.wereFound();
        if (!keepingSome.isEmpty() && !settled) {
            sampleSurvivors();
        }
        double outputBytes = (double) surveyed * Overheads.COMMIT_BYTES;
        for (Unit unit : keepingAll) {
            outputBytes += output.bytes((double) unit.rowCount());
        }
        for (Unit unit : keepingSome) {
            outputBytes += output.bytes((double) unit.rowCount() * survivors.share());
        }
        double scale = (double) units.size() / Math.max(1, surveyed);
        return Sample.newBuilder()
                .setOutputBytes(scale * outputBytes)
                .setInputBytes(scale * inputBytes)
                .setUneven(!settled
                        && keepingAll.size() < surveyed
                        && (keepingSome.size() < surveyed || survivors.isUneven()))
                .build();
    }

    /** Indexes are left out, since each would cost a read. */
    private void survey(Unit unit) {
        if (!source.authorize(unit.start(), unit.end())) {
            return;
        }
        try (MemoryAccount memory = openAccount()) {
            List<UnitColumn> columns = unit.columns(memory).stream()
                    .map(column -> new UnitColumn(
                            column.reader(),
                            column.storedBytes(),
                            column.statistics(),
                            column.trustedRange(),
                            ColumnIndex.NONE))
                    .toList();
            Filter filter =
                    Filter.plan(fragment.getFiltersList(), columns, unit.rowCount(), new Compiler(memory, columns));
            surveyed++;
            if (filter != null) {
                inputBytes += (double)
                        columns.stream().mapToLong(UnitColumn::storedBytes).sum();
                (filter.keepsEveryRow() ? keepingAll : keepingSome).add(unit);
            }
        } catch (HandBackException e) {
            throwUnlessRemote(e);
        }
    }

    private void sampleSurvivors() {
        int firstUnits = keepingSome.get(0).rowCount() < SMALL_UNIT_ROWS ? FIRST_STOPS : FIRST_UNITS;
        visit(keepingSome, firstUnits, FIRST_STOPS, survivors, deadline.scaled(2));
        if (!deadline.hasPassed() && (survivors.isUneven() || survivors.isSparse())) {
            visit(keepingSome, SECOND_UNITS, SECOND_STOPS, survivors, deadline);
        }
        if (survivors.isEmpty()) {
            throw new HandBackException(Reason.REMOTE_BLOCK, "the units to sample lie on other DataNodes");
        }
    }

    private void visit(List<Unit> units, int unitCount, int stops, Survivors found, Deadline until) {
        List<Unit> chosen = spread(units, unitCount);
        for (int index = 0; index < chosen.size() && (found.isEmpty() || !until.hasPassed()); index++) {
            try (MemoryAccount memory = openAccount()) {
                UnitSample sample = new UnitSample(fragment, chosen.get(index), !output.isWellFounded(), memory);
                sample.take(stops / chosen.size(), found, until.shareOfRest(1.0 / (chosen.size() - index)));
                output = output.orBetter(sample.outputSize());
            } catch (HandBackException e) {
                throwUnlessRemote(e);
            }
        }
    }

    /** A unit that reaches into a block elsewhere is like its neighbours, which can stand in for it. */
    private static void throwUnlessRemote(HandBackException e) {
        if (e.reason() != Reason.REMOTE_BLOCK) {
            throw e;
        }
    }

    private MemoryAccount openAccount() {
        return pool.openAccount(APPARENT_POOL_BYTES_PER_COLUMN * Math.max(1, fragment.getColumnsCount()));
    }

    /** At most this many, each from the middle of an equal part of the list. */
    static <T> List<T> spread(List<T> all, int most) {
        int count = Math.min(most, all.size());
        return IntStream.range(0, count)
                .mapToObj(index -> all.get((int) ((index + 0.5) * all.size() / count)))
                .toList();
    }
}
