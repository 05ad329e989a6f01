package dev.sluice.client.scan;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import dev.sluice.client.join.KeyFilter;
import dev.sluice.client.join.KeyFilterBuilder;
import dev.sluice.protocol.FilterPart;
import dev.sluice.protocol.FilterReceipt;
import dev.sluice.protocol.FilterReceipt.State;
import dev.sluice.protocol.JoinFilter;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Refusal;
import dev.sluice.protocol.ScanResponse;
import dev.sluice.protocol.Types;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** How a large join filter reaches an agent, and what happens if it does not. */
class FilterDeliveryTest extends ScriptedAgentsTest {
    /** Larger than a flow-control window. */
    private static final KeyFilter FILTER = ofMultiples(1_500_000, 20);

    private final AtomicInteger offers = new AtomicInteger();
    private volatile ByteString received = ByteString.EMPTY;
    private volatile boolean hasRoom = true;
    private volatile boolean forgets;
    private volatile boolean stalls;

    private static KeyFilter ofMultiples(int count, int step) {
        KeyFilterBuilder keys = new KeyFilterBuilder(Types.INT64);
        LongStream.range(0, count).forEach(key -> keys.add(step * key));
        return keys.build();
    }

    @BeforeEach
    void askForTheFilter() {
        fragment.joinFilter(fragment.column("id", Types.INT64));
        first.uploads = Receiver::new;
        ScanResponse needed = ScanResponse.newBuilder()
                .setRefusal(Refusal.newBuilder().setReason(Reason.FILTER_NEEDED).addMissingFilters(0))
                .build();
        first.answers(request -> {
            boolean held = !forgets && received.equals(FILTER.storedSet());
            return held || request.getJoinFilters(0).getDigest().isEmpty() ? serve(request) : List.of(needed);
        });
    }

    @Test
    void itIsSentWhenAskedForAndOnlyThen() throws IOException, InterruptedException {
        readTwice();

        assertThat(offers).hasValue(1);
        assertThat(first.requests)
                .hasSize(3)
                .allMatch(request -> request.getJoinFilters(0).equals(FILTER.reference()))
                .allMatch(request -> request.getRequiredFeaturesList().contains("key_set.key_bitmap/1"));
    }

    @Test
    void withoutRoomNothingIsSentAndTheBoundsRemain() throws IOException, InterruptedException {
        hasRoom = false;

        readTwice();

        assertThat(received.size()).isZero();
        assertOfferedOnceAndThenWithheld();
    }

    @Test
    void aSetThatTheAgentLosesAtOnceIsNotSentAgain() throws IOException, InterruptedException {
        forgets = true;

        readTwice();

        assertOfferedOnceAndThenWithheld();
    }

    @Test
    void afterOneStalledUploadTheOtherFiltersAreLeftOut() throws IOException, InterruptedException {
        stalls = true;
        settings.put("sluice.agent-timeout", "2s");
        fragment.joinFilter(fragment.column("other", Types.INT64));
        ScanResponse needed = ScanResponse.newBuilder()
                .setRefusal(Refusal.newBuilder().setReason(Reason.FILTER_NEEDED).addAllMissingFilters(List.of(0, 1)))
                .build();
        first.answers(request -> request.getJoinFilters(0).getDigest().isEmpty() ? serve(request) : List.of(needed));

        PushedScan scan = scan().withJoinFilters(List.of(ofMultiples(20_000, 19), ofMultiples(20_000, 20)));
        try (ScanReader reader = client.read(scan, "query", List.of(SPLIT), blocks, cancellationCheck)) {
            assertThat(drain(reader)).isEqualTo(ALL_SERVED);
        }
        assertThat(offers).hasValue(1);
    }

    private void assertOfferedOnceAndThenWithheld() {
        assertThat(offers).hasValue(1);
        JoinFilter last = first.requests.get(first.requests.size() - 1).getJoinFilters(0);
        assertThat(last)
                .isEqualTo(FILTER.reference().toBuilder()
                        .setDigest(ByteString.EMPTY)
                        .build());
    }

    private void readTwice() throws IOException, InterruptedException {
        PushedScan scan = scan().withJoinFilters(List.of(FILTER));
        for (int task = 0; task < 2; task++) {
            try (ScanReader reader = client.read(scan, "query", List.of(SPLIT), blocks, cancellationCheck)) {
                assertThat(drain(reader)).isEqualTo(ALL_SERVED);
            }
        }
    }

    private final class Receiver implements StreamObserver<FilterPart> {
        private final StreamObserver<FilterReceipt> receipts;

        Receiver(StreamObserver<FilterReceipt> receipts) {
            this.receipts = receipts;
        }

        @Override
        public void onNext(FilterPart part) {
            received = received.concat(part.getChunk());
            if (part.hasOffer()) {
                offers.incrementAndGet();
                if (!stalls) {
                    answer(hasRoom ? State.WANTED : State.NO_ROOM);
                }
            } else if (received.size() == FILTER.storedSet().size()) {
                answer(State.STORED);
            }
        }

        @Override
        public void onError(Throwable cause) {}

        @Override
        public void onCompleted() {}

        private void answer(State state) {
            receipts.onNext(FilterReceipt.newBuilder().setState(state).build());
            if (state != State.WANTED) {
                receipts.onCompleted();
            }
        }
    }
}
