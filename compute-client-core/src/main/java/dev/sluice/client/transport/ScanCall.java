package dev.sluice.client.transport;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.sluice.protocol.AgentGrpc;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Refusal;
import dev.sluice.protocol.ScanRequest;
import dev.sluice.protocol.ScanResponse;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.Metadata;
import io.grpc.Status;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/** One call, read at the reader's pace: while nobody polls, flow control holds the agent back. */
public final class ScanCall {
    /** Enough that the next message is parsed while the last is handled. These few are outside the buffer budget. */
    private static final int MESSAGES_AHEAD = 2;

    private final ClientCall<ScanRequest, ScanResponse> call;
    private final BlockingQueue<ScanResponse> arrived = new LinkedBlockingQueue<>();

    private ScanCall(ClientCall<ScanRequest, ScanResponse> call) {
        this.call = call;
    }

    static ScanCall start(Channel channel, ScanRequest request) {
        ScanCall scan = new ScanCall(channel.newCall(AgentGrpc.getScanMethod(), CallOptions.DEFAULT));
        scan.call.start(scan.new Listener(), new Metadata());
        scan.call.request(MESSAGES_AHEAD);
        scan.call.sendMessage(request);
        scan.call.halfClose();
        return scan;
    }

    /**
     * Returns the next message, or null if none came in time. The end of the stream reads as a refusal with {@code
     * AGENT_UNAVAILABLE}, because a reader that has its whole answer does not ask for more.
     */
    public @Nullable ScanResponse poll(long timeoutNanos) throws InterruptedException {
        ScanResponse response = arrived.poll(timeoutNanos, NANOSECONDS);
        if (response != null) {
            call.request(1);
        }
        return response;
    }

    /** Stops the agent's work and wakes the reader. Any thread may call this. */
    public synchronized void cancel() {
        call.cancel("The client no longer needs this scan", null);
    }

    private final class Listener extends ClientCall.Listener<ScanResponse> {
        @Override
        public void onMessage(ScanResponse response) {
            arrived.add(response);
        }

        @Override
        public void onClose(Status status, Metadata trailers) {
            Throwable cause = status.getCause();
            String detail = "stream ended with " + status.getCode() + (cause == null ? "" : ": " + cause.getMessage());
            arrived.add(ScanResponse.newBuilder()
                    .setRefusal(Refusal.newBuilder()
                            .setReason(Reason.AGENT_UNAVAILABLE)
                            .setDetail(detail))
                    .build());
        }
    }
}
