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
import org.jspecify.annotations.Nullable;

/**
 * Estimates the units of one range. Statistics sort them into those that keep no row, every row or some. Only for the
 * last must the share be sampled: at a few places first, and at many if those disagree or find too little.
 */
public final class RangeSample {
    private static final int MAX_SURVEYED_UNITS = 64;

    /** Opening a unit costs its dictionaries, so few are opened unless they are small. */
    private static final int FIRST_UNITS = 2;

    private static final int SMALL_UNIT_ROWS = 20_000;
    private static final int FIRST_STOPS = 3;
    private static final int SECOND_UNITS = 8;
    private static final int SECOND_STOPS = 48;

    private final Fragment fragment;
    private final ByteSource source;
    private final MemoryPool pool;
    private final Deadline deadline;
    private final List<Unit> keepingAll = new ArrayList<>();
    private final List<Unit> keepingSome = new ArrayList<>();
    private final Survivors survivors = new Survivors();
    private @Nullable OutputSize measured;
    private int surveyed;
    private double inputBytes;
    private double inputValues;

    public RangeSample(Fragment fragment, ByteSource source, MemoryPool pool, Deadline deadline) {
        this.fragment = fragment;
        this.source = source;
        this.pool = pool;
        this.deadline = deadline;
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
        OutputSize output = outputSize();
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
                .setOncePerTableBytes(survivors.uniqueRows() * output.bytes(1))
                .setUneven(!settled
                        && keepingAll.size() < surveyed
                        && (keepingSome.size() < surveyed || survivors.isUneven()))
                .build();
    }

    /** One or two rows show nothing of the range of a column's numbers. */
    private OutputSize outputSize() {
        return measured != null && (measured.isWellFounded() || measured.measuredRows() > 2)
                ? measured
                : OutputSize.unseen(fragment, inputBytes / Math.max(1, inputValues));
    }

    /** Indexes are left out, since each would cost a read. */
    private void survey(Unit unit) {
        if (!source.authorize(unit.start(), unit.end())) {
            return;
        }
        try (MemoryAccount memory = pool.openSampleAccount()) {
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
                inputValues += (double) unit.rowCount() * columns.size();
                (filter.keepsEveryRow() ? keepingAll : keepingSome).add(unit);
            }
        } catch (HandBackException e) {
            throwUnlessRemote(e);
        }
    }

    private void sampleSurvivors() {
        int firstUnits = keepingSome.get(0).rowCount() < SMALL_UNIT_ROWS ? FIRST_STOPS : FIRST_UNITS;
        visit(keepingSome, firstUnits, FIRST_STOPS, survivors, deadline.scaled(2));
        if (!deadline.hasPassed() && (survivors.disagree() || survivors.isSparse())) {
            visit(keepingSome, SECOND_UNITS, SECOND_STOPS, survivors, deadline);
        }
        if (survivors.isEmpty()) {
            throw new HandBackException(Reason.REMOTE_BLOCK, "the units to sample lie on other DataNodes");
        }
    }

    private void visit(List<Unit> units, int unitCount, int stops, Survivors found, Deadline until) {
        List<Unit> chosen = spread(units, unitCount);
        for (int index = 0; index < chosen.size() && (found.isEmpty() || !until.hasPassed()); index++) {
            if (found.areTooRareToFind()) {
                return;
            }
            try (MemoryAccount memory = pool.openSampleAccount()) {
                boolean measures = measured == null || !measured.isWellFounded();
                UnitSample sample = new UnitSample(fragment, chosen.get(index), measures, deadline.scaled(3), memory);
                int stopsOfUnit = (stops + chosen.size() - 1) / chosen.size();
                sample.take(stopsOfUnit, found, until.shareOfRest(1.0 / (chosen.size() - index)));
                OutputSize size = sample.outputSize();
                if (size != null && (measured == null || size.measuredRows() > measured.measuredRows())) {
                    measured = size;
                }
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

    /** At most this many, each from the middle of an equal part of the list. */
    static <T> List<T> spread(List<T> all, int most) {
        int count = Math.min(most, all.size());
        return IntStream.range(0, count)
                .mapToObj(index -> all.get((int) ((index + 0.5) * all.size() / count)))
                .toList();
    }
}
