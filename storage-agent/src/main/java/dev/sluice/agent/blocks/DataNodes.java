package dev.sluice.agent.blocks;

import dev.sluice.agent.hadoop.DataNodeClient;
import dev.sluice.agent.monitoring.Metrics;
import dev.sluice.agent.quota.ReadQuota;
import dev.sluice.protocol.Block;
import dev.sluice.protocol.Reason;
import dev.sluice.scan.failure.RefusalException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/** Chooses the DataNode for each read: the agent's own if it has the block, else an allowed peer that answers. */
public final class DataNodes {
    private static final int MAX_REPLICAS_TRIED = 3;

    private final DataNodeClient client;
    private final InetSocketAddress own;
    private final Peers peers;
    private final Metrics metrics;
    private final ReadQuota quota;
    private final Executor readers;

    public DataNodes(DataNodeClient client, InetSocketAddress own, Peers peers, Metrics metrics, ReadQuota quota) {
        this.client = client;
        this.own = own;
        this.peers = peers;
        this.metrics = metrics;
        this.quota = quota;
        readers = Executors.newFixedThreadPool(
                quota.backgroundStreams(),
                Thread.ofPlatform().name("sluice-reader").factory());
    }

    boolean canReach(Block block) {
        return !sources(block).isEmpty();
    }

    void read(Block block, long position, byte[] target, int offset, int length) {
        RefusalException failure =
                new RefusalException(Reason.READ_FAILED, "no peer with block " + block.getId() + " answers");
        for (InetSocketAddress source : sources(block)) {
            try {
                quota.run(length, block.getLocal(), () -> client.read(source, block, position, target, offset, length));
                metrics.countRead(length, block.getLocal());
                return;
            } catch (RefusalException e) {
                if (e.refusal().getReason() == Reason.TOKEN_REJECTED) {
                    throw e;
                }
                failure = e;
            }
        }
        throw failure;
    }

    CompletableFuture<?> inBackground(Runnable read) {
        return CompletableFuture.runAsync(read, readers);
    }

    /** If the local replica fails, the client does better to call another agent than to have this one fetch. */
    private List<InetSocketAddress> sources(Block block) {
        if (block.getLocal()) {
            return List.of(own);
        }
        return block.getPeersList().stream()
                .map(peers::addressOf)
                .filter(peer -> peer != null && !client.isSilent(peer))
                .limit(MAX_REPLICAS_TRIED)
                .toList();
    }
}
