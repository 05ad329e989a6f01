package dev.sluice.client.scan;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.sluice.protocol.ByteRange;
import dev.sluice.protocol.HandBack;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.ScanResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * One split's output, between the thread that fetches it and the task. Batches are held back until their commit, so the
 * task sees only batches, commits and hand-backs that tile the split, whatever became of the calls behind them.
 */
final class SplitOutput {
    private final TaskScan task;
    private final SluiceClient client;
    private final long bufferLimit;
    private final long end;

    private final List<ScanResponse> pending = new ArrayList<>();
    private final BlockingQueue<ScanResponse> released = new LinkedBlockingQueue<>();
    private long position;
    private volatile boolean awaited;
    private volatile boolean closed;

    SplitOutput(TaskScan task, Split split) {
        this.task = task;
        client = task.client;
        bufferLimit = task.scan.settings.bufferBytes();
        position = split.start;
        end = split.end;
    }

    /** Where the part begins that is neither committed nor handed back. */
    synchronized long position() {
        return position;
    }

    synchronized boolean isComplete() {
        return position == end;
    }

    /** Whether the task has taken everything. */
    synchronized boolean isDrained() {
        return isComplete() && released.isEmpty();
    }

    /** Whether the task has taken every batch of the last unit. */
    synchronized boolean isBetweenUnits() {
        ScanResponse next = released.peek();
        return next == null || !next.hasBatch();
    }

    boolean isClosed() {
        return closed;
    }

    /** Whether the fetching thread must stop waiting for others. */
    boolean isUrgent() {
        return awaited || closed;
    }

    /** Waits for room unless the task needs this unit now. Returns false if there is none. */
    boolean addBatch(ScanResponse batch) throws InterruptedException {
        if (!client.budget.reserve(batch.getBatch().size(), bufferLimit, this::isUrgent)) {
            return false;
        }
        task.counters.addBuffered(batch.getBatch().size());
        synchronized (this) {
            pending.add(batch);
            if (closed) {
                dropPending();
            }
        }
        return true;
    }

    /** Ends the current unit with a commit or a hand-back. Returns false if the range does not follow the last. */
    synchronized boolean endUnit(ScanResponse ending, ByteRange range) {
        if (range.getStart() != position || range.getEnd() <= position || range.getEnd() > end) {
            return false;
        }
        if (ending.hasHandBack()) {
            dropPending();
        }
        position = range.getEnd();
        awaited = false;
        // The commit goes first, so that a unit is counted even if the task stops in the middle of it.
        released.add(ending);
        released.addAll(pending);
        pending.clear();
        return true;
    }

    /** Leaves to the engine whatever is still uncovered, if anything is. */
    synchronized void handBackRest(Reason reason) {
        ByteRange rest = ByteRange.newBuilder().setStart(position).setEnd(end).build();
        HandBack handBack =
                HandBack.newBuilder().setRange(rest).setReason(reason).build();
        endUnit(ScanResponse.newBuilder().setHandBack(handBack).build(), rest);
    }

    synchronized void dropPending() {
        pending.forEach(this::free);
        pending.clear();
    }

    /** Returns the next batch, commit or hand-back, or null if none came in time. */
    @Nullable
    ScanResponse poll(long timeoutMillis) throws InterruptedException {
        if (markAwaited()) {
            task.wake();
        }
        ScanResponse next = released.poll(timeoutMillis, MILLISECONDS);
        if (next != null) {
            free(next);
        }
        return next;
    }

    /** Takes the next message only if it has arrived and is a hand-back. */
    @Nullable
    HandBack pollHandBack() {
        ScanResponse next = released.peek();
        return next != null && next.hasHandBack() ? released.remove().getHandBack() : null;
    }

    void close() {
        synchronized (this) {
            closed = true;
            released.drainTo(pending);
            dropPending();
        }
        task.wake();
    }

    private synchronized boolean markAwaited() {
        awaited = released.isEmpty();
        return awaited;
    }

    private void free(ScanResponse response) {
        if (response.hasBatch()) {
            client.budget.release(response.getBatch().size());
            task.counters.addBuffered(-response.getBatch().size());
        }
    }
}
