package dev.sluice.agent.quota;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.google.protobuf.ByteString;
import dev.sluice.protocol.AgentGrpc;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Refusal;
import dev.sluice.protocol.ScanRequest;
import dev.sluice.protocol.ScanResponse;
import dev.sluice.scan.failure.RefusalException;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.ServerCall;
import io.grpc.Status;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SendQuotaTest {
    private static final int LIMIT = 8 << 20;
    private static final int WINDOW = 2 << 20;
    private static final ScanResponse BATCH = ScanResponse.newBuilder()
            .setBatch(ByteString.copyFrom(new byte[100_000]))
            .build();

    private final SendQuota quota = new SendQuota(LIMIT);
    private final List<Client> clients = new ArrayList<>();

    @Test
    void stalledClientsGetNarrowWindowsAndThenARefusalBeforeTheLimitIsPassed() {
        assertThatExceptionOfType(RefusalException.class)
                .isThrownBy(() -> {
                    for (int count = 0; count < 1000; count++) {
                        new Client().sendUntilFull();
                    }
                })
                .satisfies(failure -> assertThat(failure.refusal().getReason()).isEqualTo(Reason.AGENT_BUSY));

        assertThat(clients).filteredOn(client -> client.queued >= WINDOW).hasSize(1);
        assertThat(clients.stream().mapToLong(client -> client.queued).sum()).isBetween(LIMIT * 9L / 10, (long) LIMIT);

        Client refused = clients.getLast();
        refused.call.sendMessage(ScanResponse.newBuilder()
                .setRefusal(Refusal.getDefaultInstance())
                .build());
        assertThat(refused.queued).isPositive();

        clients.forEach(client -> client.listener.onCancel());
        assertThat(quota.charged()).isZero();
    }

    @Test
    void aClientThatKeepsReadingCostsOneWindowUntilItsCallIsComplete() {
        Client client = new Client();
        for (int round = 0; round < 20; round++) {
            client.sendUntilFull();
            assertThat(quota.charged()).isBetween(client.queued, (long) WINDOW + BATCH.getSerializedSize());
            client.queued = 0;
        }

        client.listener.onComplete();

        assertThat(quota.charged()).isZero();
    }

    /** The transport's end of a call. */
    private final class Client extends ServerCall<ScanRequest, ScanResponse> {
        private final Listener<ScanRequest> listener;
        private ServerCall<ScanRequest, ScanResponse> call;
        private int threshold;
        private long queued;

        Client() {
            listener = quota.interceptCall(this, new Metadata(), (charged, headers) -> {
                call = charged;
                return new Listener<ScanRequest>() {};
            });
            call.setOnReadyThreshold(WINDOW);
            clients.add(this);
        }

        void sendUntilFull() {
            while (call.isReady()) {
                call.sendMessage(BATCH);
            }
        }

        @Override
        public void setOnReadyThreshold(int bytes) {
            threshold = bytes;
        }

        @Override
        public boolean isReady() {
            return queued < threshold;
        }

        @Override
        public void sendMessage(ScanResponse message) {
            queued += message.getSerializedSize();
        }

        @Override
        public void request(int messages) {}

        @Override
        public void sendHeaders(Metadata headers) {}

        @Override
        public void close(Status status, Metadata trailers) {}

        @Override
        public boolean isCancelled() {
            return false;
        }

        @Override
        public MethodDescriptor<ScanRequest, ScanResponse> getMethodDescriptor() {
            return AgentGrpc.getScanMethod();
        }
    }
}
