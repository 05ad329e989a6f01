package dev.sluice.client.scan;

import java.io.IOException;
import java.util.Collections;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;

/**
 * Turns one split into segments, for an engine whose tasks take turns on a pool of threads. No method waits. One thread at
 * a time may use it.
 */
public final class PolledScanReader implements AutoCloseable {
    private final TaskScan task;
    private final TaskTimer timer = new TaskTimer(true);
    private final ScanReader reader;

    /** Until this is done, the reader, the timer and the counters belong to a thread of the client. */
    private CompletableFuture<Optional<Segment>> taking = CompletableFuture.completedFuture(Optional.empty());

    private volatile boolean closed;

    PolledScanReader(TaskScan task, Split split) {
        this.task = task;
        task.client.linkSpeed.add(0, 0);
        task.client.polledReaders.incrementAndGet();
        reader = new ScanReader(task, Collections.singletonList(split), this::requireOpen, timer);
    }

    /** While a segment is awaited, only the counts of bytes received and buffered may be read. */
    public ScanCounters counters() {
        return task.counters;
    }

    /** Gives nothing after the last segment, and fails as {@link ScanReader#next} does. The last one must be done. */
    public CompletableFuture<Optional<Segment>> next() {
        timer.pause();
        CompletableFuture<Optional<Segment>> segment = new CompletableFuture<>();
        taking = segment;
        if (reader.hasBatchAtHand()) {
            take(segment);
        } else {
            task.client.threads.execute(() -> take(segment));
        }
        return segment;
    }

    /** To be called each time the engine asks for rows, unless a segment is awaited. It times the work in between. */
    public void lap() {
        timer.pause();
        timer.resume();
    }

    /** Reports what the engine's reader has fetched for a fallback segment since the last call. */
    public void addRawRead(long bytes, long nanos) {
        if (bytes > 0 && task.linkSeat.isTaken()) {
            task.client.linkSpeed.add(bytes, nanos);
        }
    }

    /** Says that a fallback segment had no row, so that its time tells nothing about those that have. */
    public void foundNothing() {
        timer.discard();
    }

    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        task.client.polledReaders.decrementAndGet();
        CompletableFuture<?> unused = taking.whenComplete((segment, failure) -> reader.close());
    }

    private void take(CompletableFuture<Optional<Segment>> segment) {
        try {
            segment.complete(Optional.ofNullable(reader.nextSegment()));
        } catch (IOException | InterruptedException | RuntimeException | Error e) {
            segment.completeExceptionally(e);
        }
    }

    private void requireOpen() {
        if (closed) {
            throw new CancellationException();
        }
    }
}
