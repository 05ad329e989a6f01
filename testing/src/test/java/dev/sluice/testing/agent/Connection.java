package dev.sluice.testing.agent;

import dev.sluice.protocol.AgentGrpc;
import dev.sluice.protocol.EstimateRequest;
import dev.sluice.protocol.EstimateResponse;
import dev.sluice.protocol.EstimatorGrpc;
import dev.sluice.protocol.FilterOffer;
import dev.sluice.protocol.Limits;
import dev.sluice.protocol.ScanRequest;
import dev.sluice.protocol.ScanResponse;
import dev.sluice.testing.cluster.Agent;
import io.grpc.ManagedChannel;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A plain gRPC connection to one agent. Closing it cancels its scans. */
final class Connection implements AutoCloseable {
    private final ManagedChannel channel;

    Connection(Agent agent, int port) {
        channel = NettyChannelBuilder.forAddress(new InetSocketAddress(agent.host(), port))
                .usePlaintext()
                // A fixed window, so that a client that stops reading soon stops the agent too.
                .flowControlWindow(64 * 1024)
                .maxInboundMessageSize(Limits.MAX_RESPONSE_BYTES)
                .build();
    }

    /** The agent can send only a little more than the caller takes from the iterator. */
    Iterator<ScanResponse> open(ScanRequest request) {
        // Below the time after which an agent gives up on a stalled client, which would hide a blocked worker.
        return AgentGrpc.newBlockingStub(channel)
                .withDeadlineAfter(50, TimeUnit.SECONDS)
                .scan(request);
    }

    EstimateResponse estimate(ScanRequest request) {
        return EstimatorGrpc.newBlockingStub(channel)
                .withDeadlineAfter(50, TimeUnit.SECONDS)
                .estimate(EstimateRequest.newBuilder().setScan(request).build());
    }

    Offer offer(FilterOffer offer) {
        return new Offer(channel, offer);
    }

    Replies scan(ScanRequest request) {
        List<ScanResponse> responses = new ArrayList<>();
        open(request).forEachRemaining(responses::add);
        responses.removeIf(ScanResponse::hasProgress);
        return new Replies(request, responses);
    }

    @Override
    public void close() {
        channel.shutdownNow();
    }
}
