package dev.sluice.scan;

import com.google.protobuf.ByteString;
import dev.sluice.protocol.ByteRange;
import dev.sluice.protocol.Commit;
import dev.sluice.protocol.FileFormat;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.HandBack;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.ScanRequest;
import dev.sluice.protocol.ScanResponse;
import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.failure.RefusalException;
import dev.sluice.scan.format.ByteSource;
import dev.sluice.scan.format.Unit;
import dev.sluice.scan.join.JoinCondition;
import dev.sluice.scan.join.JoinConditions;
import dev.sluice.scan.join.KeyMatcher;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.memory.MemoryPool;
import dev.sluice.scan.orc.OrcFile;
import dev.sluice.scan.parquet.ParquetFile;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Answers one request, a small step at a time, so that the caller decides when work happens and holds no thread for a
 * slow client. One thread at a time may use it.
 */
public final class Scan implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(Scan.class.getName());

    private final ScanRequest request;
    final Fragment fragment;
    private final List<JoinCondition> joins;
    private final ByteSource source;
    private final MemoryAccount fileMemory;
    private final MemoryAccount unitMemory;

    private @Nullable List<Unit> units;
    private @Nullable UnitScan current;
    private int nextUnit;
    /** The first byte of the split that no commit or hand-back has covered. */
    private long cursor;

    private long rowsWanted;
    private boolean finished;

    public Scan(ScanRequest request, ByteSource source, MemoryPool memory) {
        this(request, Map.of(), source, memory);
    }

    /**
     * @param storedSets the key sets that the request names, by digest
     * @throws RefusalException if the request is invalid or needs a feature that this version lacks
     */
    public Scan(ScanRequest request, Map<ByteString, KeyMatcher> storedSets, ByteSource source, MemoryPool memory) {
        this.request = request;
        this.source = source;
        fragment = RequestChecker.checkAndBind(request);
        fileMemory = memory.openAccount();
        unitMemory = memory.openAccount();
        try {
            joins = JoinConditions.bind(
                    fragment.getJoinKeysList(), request.getJoinFiltersList(), storedSets, fileMemory);
        } catch (RefusalException e) {
            fileMemory.close();
            throw e;
        }
        cursor = request.getRange().getStart();
        rowsWanted = fragment.hasLimit() && fragment.getOrderCount() == 0 ? fragment.getLimit() : Long.MAX_VALUE;
    }

    public boolean isFinished() {
        return finished;
    }

    /**
     * Works for about one batch, and returns the next message if one is ready.
     *
     * @throws RefusalException if the source fails; the scan can then only be closed
     */
    public @Nullable ScanResponse advance() {
        try {
            if (units == null) {
                units = listUnits();
            }
            return units.isEmpty() ? commit(Commit.newBuilder(), 0) : advanceUnit(units);
        } catch (HandBackException e) {
            LOG.log(Level.DEBUG, "Handing back as {0}: {1}", e.reason(), e.getMessage());
            return handBack(e.reason());
        } catch (RefusalException e) {
            throw e;
        } catch (RuntimeException e) {
            LOG.log(Level.ERROR, "Handing a unit back after an unexpected failure", e);
            return handBack(Reason.INTERNAL_ERROR);
        }
    }

    @Override
    public void close() {
        current = null;
        unitMemory.close();
        fileMemory.close();
    }

    /** Authorizes every unit first, so that a bad token for any of them means no answer at all. */
    List<Unit> listUnits() {
        ByteRange range = request.getRange();
        if (!source.authorize(range.getStart(), range.getEnd())) {
            throw new HandBackException(Reason.REMOTE_BLOCK, "the split lies on other DataNodes");
        }
        List<Unit> all = request.getFile().getFormat() == FileFormat.ORC
                ? OrcFile.units(source, fragment, fileMemory)
                : ParquetFile.units(source, fragment, request.getAnchor(), fileMemory);
        List<Unit> owned = all.stream()
                .filter(unit -> unit.anchor() >= range.getStart() && unit.anchor() < range.getEnd())
                .toList();
        for (int index = 0; index < owned.size(); index++) {
            Unit unit = owned.get(index);
            if (index > 0 && unit.anchor() <= owned.get(index - 1).anchor()) {
                throw new HandBackException(Reason.UNSUPPORTED_FORMAT, "units are not in file order");
            }
            source.authorize(unit.start(), unit.end());
        }
        return owned;
    }

    private @Nullable ScanResponse advanceUnit(List<Unit> owned) {
        if (current == null) {
            Unit unit = owned.get(nextUnit);
            if (!source.authorize(unit.start(), unit.end())) {
                throw new HandBackException(Reason.REMOTE_BLOCK, "the unit lies on other DataNodes");
            }
            current = new UnitScan(fragment, joins, unit, rowsWanted, request.getOutputBound(), unitMemory);
        }
        if (!current.isDone()) {
            ByteString batch = current.advance();
            return batch == null
                    ? null
                    : ScanResponse.newBuilder().setBatch(batch).build();
        }
        Commit.Builder commit = current.commit();
        rowsWanted -= commit.getRowsReturned();
        return commit(commit, rowsWanted == 0 ? owned.size() - nextUnit : 1);
    }

    private ScanResponse commit(Commit.Builder commit, int unitCount) {
        return ScanResponse.newBuilder()
                .setCommit(commit.setUnits(unitCount).setRange(cover(unitCount)))
                .build();
    }

    private ScanResponse handBack(Reason reason) {
        return ScanResponse.newBuilder()
                .setHandBack(HandBack.newBuilder().setReason(reason).setRange(cover(1)))
                .build();
    }

    /** Moves past some units. Past the last one, or if the units could not be listed, that is the rest of the split. */
    private ByteRange cover(int unitCount) {
        current = null;
        unitMemory.close();
        nextUnit += unitCount;
        long start = cursor;
        if (units == null || nextUnit >= units.size()) {
            finished = true;
            cursor = request.getRange().getEnd();
        } else {
            cursor = units.get(nextUnit - 1).anchor() + 1;
        }
        return ByteRange.newBuilder().setStart(start).setEnd(cursor).build();
    }
}
