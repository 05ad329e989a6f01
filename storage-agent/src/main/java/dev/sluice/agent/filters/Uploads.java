package dev.sluice.agent.filters;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.sluice.protocol.FilterPart;
import dev.sluice.protocol.FilterReceipt;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;

/**
 * The calls that bring key sets. Of those that offer the same set, the first sends it while the others wait. One thread
 * does all their work, which keeps hashing and decoding off the network threads and needs no locks.
 */
public final class Uploads {
    private static final int MAX_CALLS = 1024;

    final FilterStore store;
    final Counter receivedBytes;
    final Runnable pacing;

    private final MeterRegistry meters;
    private final ScheduledExecutorService thread =
            Executors.newSingleThreadScheduledExecutor(new ThreadFactoryBuilder()
                    .setDaemon(true)
                    .setNameFormat("sluice-filters")
                    .build());
    private final Set<Upload> open = new LinkedHashSet<>();

    /** @param pacing pauses while the agent is over its CPU quota */
    @SuppressWarnings("FutureReturnValueIgnored")
    public Uploads(FilterStore store, MeterRegistry meters, Runnable pacing) {
        this.pacing = pacing;
        this.store = store;
        this.meters = meters;
        receivedBytes = Counter.builder("sluice.agent.filter.received.bytes")
                .description("Bytes of large join filters received")
                .register(meters);
        Gauge.builder("sluice.agent.filter.store.bytes", store::bytes)
                .description("Memory held by stored join filters")
                .register(meters);
        thread.scheduleWithFixedDelay(this::tick, 1, 1, SECONDS);
    }

    public StreamObserver<FilterPart> accept(ServerCallStreamObserver<FilterReceipt> receipts) {
        Upload upload = new Upload(this, receipts);
        // One message at a time, so that nothing piles up in front of the thread.
        receipts.disableAutoRequest();
        receipts.setOnCancelHandler(() -> thread.execute(upload::abandon));
        thread.execute(() -> {
            open.add(upload);
            if (open.size() > MAX_CALLS) {
                upload.noRoom();
            } else {
                receipts.request(1);
            }
        });
        return new StreamObserver<>() {
            @Override
            public void onNext(FilterPart part) {
                thread.execute(() -> upload.take(part));
            }

            @Override
            public void onError(Throwable cause) {
                thread.execute(upload::abandon);
            }

            @Override
            public void onCompleted() {
                thread.execute(upload::endOfParts);
            }
        };
    }

    boolean isBeingSent(SetName name) {
        return open.stream().anyMatch(upload -> upload.isSending(name));
    }

    /** Sets on their way may take as much memory again as the store. */
    boolean hasRoomFor(int length) {
        return length + open.stream().mapToLong(Upload::bufferBytes).sum() <= store.capacity;
    }

    void ended(Upload upload, String outcome, boolean wasSending) {
        open.remove(upload);
        Counter.builder("sluice.agent.filter.offers")
                .description("Offers of large join filters by how they ended")
                .tag("outcome", outcome)
                .register(meters)
                .increment();
        if (wasSending) {
            List.copyOf(open).forEach(Upload::answerOffer);
        }
    }

    private void tick() {
        store.expire();
        List.copyOf(open).forEach(Upload::tick);
    }
}
