package dev.sluice.client.scan;

import dev.sluice.client.cost.EngineCosts;
import dev.sluice.client.scan.Segment.Range;
import dev.sluice.protocol.Commit;
import dev.sluice.protocol.HandBack;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.ScanResponse;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns one task's splits into segments, in order, while the next few splits are already under way. Every unit is in
 * exactly one segment. One thread at a time may use it.
 */
public final class ScanReader implements AutoCloseable {
    private static final int MAX_SPLITS_AHEAD = 4;
    private static final long CANCELLATION_CHECK_MILLIS = 100;

    private final TaskScan task;
    private final List<Split> splits;
    private final Runnable cancellationCheck;
    /** The split at {@link #head} and those started after it. */
    private final Deque<SplitFetch> started = new ArrayDeque<>();

    private final TaskTimer timer;
    private int head;

    ScanReader(TaskScan task, List<Split> splits, Runnable cancellationCheck, TaskTimer timer) {
        this.timer = timer;
        this.task = task;
        this.splits = splits;
        this.cancellationCheck = cancellationCheck;
        startAhead();
    }

    public ScanCounters counters() {
        return task.counters;
    }

    /**
     * Returns null after the last segment.
     *
     * @throws IOException if a file was replaced after part of it had been returned
     */
    public @Nullable Segment next() throws IOException, InterruptedException {
        timer.pause();
        Segment segment = nextSegment();
        timer.resume();
        return segment;
    }

    /** Says that the engine is not reading the last segment now, so the time until the next call tells nothing. */
    public void postponed() {
        timer.discard();
        task.horizon.busyFor(0);
    }

    /** Whether the next segment is a batch that has arrived, so that taking it neither waits nor calls anyone. */
    boolean hasBatchAtHand() {
        return !started.isEmpty() && !started.getFirst().output.isBetweenUnits();
    }

    /** As {@link #next}, without the timing. */
    @Nullable
    Segment nextSegment() throws IOException, InterruptedException {
        task.linkSeat.leave();
        while (!started.isEmpty()) {
            SplitFetch fetch = started.getFirst();
            if (fetch.output.isDrained()) {
                timer.finish();
                advance();
                continue;
            }
            if (fetch.output.isBetweenUnits()) {
                timer.finish();
            }
            ScanResponse response = await(fetch);
            if (response.hasBatch()) {
                return new Segment.Served(response.getBatch().asReadOnlyByteBuffer());
            }
            if (response.hasHandBack()) {
                Segment.Fallback fallback = gatherFallback(response.getHandBack());
                beginRaw(fetch.costs(), fallback);
                return fallback;
            }
            task.counters.addServed(response.getCommit());
            beginServed(fetch.costs(), response.getCommit());
        }
        timer.finish();
        return null;
    }

    private void beginRaw(@Nullable EngineCosts costs, Segment.Fallback fallback) {
        if (costs != null) {
            long bytes = fallback.ranges().stream()
                    .mapToLong(range -> range.end() - range.start())
                    .sum();
            if (!costs.isLocal()) {
                task.linkSeat.take();
            }
            timer.begin(costs, nanos -> costs.addRaw(bytes, nanos));
            task.horizon.busyFor(costs.rawNanos(bytes));
        }
    }

    private void beginServed(@Nullable EngineCosts costs, Commit commit) {
        if (costs != null && commit.getUnits() > 0) {
            long bytes = commit.getRange().getEnd() - commit.getRange().getStart();
            timer.begin(costs, nanos -> costs.addServed(bytes, commit.getInputBytes(), nanos));
            task.horizon.busyFor(costs.servedNanos(bytes));
        }
    }

    /** Stops all calls and frees what they had buffered. */
    @Override
    public void close() {
        started.forEach(SplitFetch::cancel);
        started.clear();
        task.linkSeat.close();
    }

    private ScanResponse await(SplitFetch fetch) throws InterruptedException {
        long start = System.nanoTime();
        ScanResponse response;
        do {
            cancellationCheck.run();
            response = fetch.output.poll(CANCELLATION_CHECK_MILLIS);
        } while (response == null);
        long waited = System.nanoTime() - start;
        task.counters.addWait(waited);
        EngineCosts costs = fetch.costs();
        if (costs != null) {
            costs.addWait(waited);
        }
        return response;
    }

    /** Joins the hand-backs that have arrived, also across splits, since each start of its reader costs the engine. */
    private Segment.Fallback gatherFallback(HandBack first) throws IOException {
        List<Range> ranges = new ArrayList<>();
        HandBack next = first;
        while (next != null) {
            SplitFetch fetch = started.getFirst();
            Range range = withinOneVersion(fetch, joinWithinSplit(fetch, next));
            ranges.add(range);
            if (range.end() < fetch.split.end) {
                break;
            }
            advance();
            next = started.isEmpty() ? null : started.getFirst().output.pollHandBack();
        }
        return new Segment.Fallback(ranges);
    }

    private Range joinWithinSplit(SplitFetch fetch, HandBack first) {
        long end = first.getRange().getEnd();
        for (HandBack next = first; next != null; next = fetch.output.pollHandBack()) {
            task.counters.addHandedBack(StreamReceiver.known(next.getReason()));
            end = next.getRange().getEnd();
        }
        return new Range(head, first.getRange().getStart(), end, StreamReceiver.known(first.getReason()));
    }

    /** Agents read blocks and the engine reads by path, so sharing a split is safe only while the two agree. */
    private Range withinOneVersion(SplitFetch fetch, Range range) throws IOException {
        Split split = fetch.split;
        boolean isFirst = range.start() == split.start;
        if ((isFirst && range.end() == split.end) || !fetch.hasFileChanged()) {
            return range;
        }
        if (!isFirst) {
            throw new IOException(split.file + " was replaced while it was being read");
        }
        task.counters.addHandedBack(Reason.FILE_CHANGED);
        return new Range(head, split.start, split.end, Reason.FILE_CHANGED);
    }

    private void advance() {
        started.removeFirst().cancel();
        head++;
        startAhead();
    }

    private void startAhead() {
        // The first split often satisfies a limit, so there the window opens only as splits fail to.
        boolean mayStopEarly =
                task.scan.fragment().hasLimit() && task.scan.fragment().getOrderCount() == 0;
        int ahead = mayStopEarly ? Math.min(head, MAX_SPLITS_AHEAD) : MAX_SPLITS_AHEAD;
        while (started.size() <= ahead && head + started.size() < splits.size()) {
            SplitFetch fetch = new SplitFetch(task, splits.get(head + started.size()));
            fetch.start(started.peekLast());
            started.addLast(fetch);
        }
    }
}
