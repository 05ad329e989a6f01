package dev.sluice.client.scan;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.sluice.client.DeclinedException;
import dev.sluice.client.blocks.BlockSource;
import dev.sluice.client.transport.AgentLink;
import dev.sluice.protocol.EstimateRequest;
import dev.sluice.protocol.EstimateResponse;
import dev.sluice.protocol.EstimatorGrpc;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Sample;
import dev.sluice.protocol.ScanRequest;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.net.InetSocketAddress;
import java.time.Duration;

/** Asks for a sample of one split, from the agents that would scan it and with the request that they would get. */
public final class SampleCall {
    private final PushedScan scan;
    private final Split split;
    private final SplitFile file;
    private final Duration budget;

    public SampleCall(PushedScan scan, Split split, BlockSource blocks, Duration budget) throws DeclinedException {
        this.scan = scan;
        this.split = split;
        this.budget = budget;
        file = new SplitFile(blocks, split);
    }

    /** Blocks for up to the agent timeout at each replica. */
    public Sample run(SluiceClient client) throws DeclinedException, InterruptedException {
        for (String host : file.agentHosts()) {
            InetSocketAddress address = new InetSocketAddress(host, scan.settings.port());
            if (address.isUnresolved() || client.link(address).outage() != null) {
                continue;
            }
            AgentLink link = client.link(address);
            try {
                return ask(link, host);
            } catch (StatusRuntimeException e) {
                // Other failures, such as a slow or missing service, say nothing about the agent's scans.
                if (e.getStatus().getCode() == Status.Code.UNAVAILABLE) {
                    link.failed(Reason.AGENT_UNAVAILABLE, String.valueOf(e.getMessage()));
                }
            }
        }
        throw new DeclinedException(Reason.AGENT_UNAVAILABLE);
    }

    private Sample ask(AgentLink link, String host) throws DeclinedException {
        while (true) {
            ScanRequest.Builder request = scan.newRequest(split, split.start);
            file.describe(host, request.getFileBuilder());
            EstimateResponse response = EstimatorGrpc.newBlockingStub(link.channel())
                    .withDeadlineAfter(scan.settings.agentTimeout().toNanos(), NANOSECONDS)
                    .estimate(EstimateRequest.newBuilder()
                            .setScan(request)
                            .setBudgetMillis((int) Math.min(Integer.MAX_VALUE, budget.toMillis()))
                            .build());
            if (response.hasSample()) {
                return response.getSample();
            }
            Reason reason = StreamReceiver.known(response.getRefusal().getReason());
            if (reason != Reason.FOOTER_NEEDED
                    || !file.readTail(response.getRefusal().getTailLength())) {
                throw new DeclinedException(reason, response.getRefusal().getDetail());
            }
        }
    }
}
