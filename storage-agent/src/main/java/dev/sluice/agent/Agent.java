package dev.sluice.agent;

import dev.sluice.agent.blocks.BlockFile;
import dev.sluice.agent.blocks.DataNodes;
import dev.sluice.agent.blocks.Peers;
import dev.sluice.agent.estimate.EstimateService;
import dev.sluice.agent.hadoop.DataNodeClient;
import dev.sluice.agent.hadoop.HadoopSite;
import dev.sluice.agent.monitoring.HttpEndpoints;
import dev.sluice.agent.monitoring.Metrics;
import dev.sluice.agent.monitoring.QuotaMetrics;
import dev.sluice.agent.quota.CpuQuota;
import dev.sluice.agent.quota.MemoryPlan;
import dev.sluice.agent.quota.Quota;
import dev.sluice.agent.quota.ReadQuota;
import dev.sluice.agent.quota.SendQuota;
import dev.sluice.agent.quota.Ticker;
import dev.sluice.agent.service.ScanService;
import dev.sluice.agent.service.Workers;
import dev.sluice.agent.settings.Settings;
import dev.sluice.agent.settings.StartupException;
import dev.sluice.protocol.Limits;
import dev.sluice.scan.Scan;
import dev.sluice.scan.memory.MemoryPool;
import io.grpc.Server;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Puts the daemon's parts together, and starts and stops them. */
final class Agent {
    private static final Logger LOG = LoggerFactory.getLogger(Agent.class);
    private static final long DRAIN_SECONDS = 5;

    private final Server server;
    private final HttpEndpoints http;

    private Agent(Server server, HttpEndpoints http) {
        this.server = server;
        this.http = http;
    }

    static Agent start(Settings settings) throws StartupException {
        Quota quota = Quota.of(settings);
        HadoopSite site = HadoopSite.load(settings.hadoopConf());
        InetSocketAddress dataNode = site.dataNodeAddress();
        Peers peers = new Peers(
                Stream.concat(settings.peers().stream(), site.knownHosts().stream())
                        .toList(),
                dataNode.getPort());
        MemoryPool memory = scanPool(quota.memory());
        CpuQuota cpu = new CpuQuota(quota.cores(), quota.nearKernelLimit());
        ReadQuota reads = new ReadQuota(quota.cores(), Ticker.SYSTEM);
        SendQuota sends = new SendQuota(quota.memory().sendBuffers());
        Workers workers = new Workers(cpu);
        Metrics metrics = new Metrics(memory::reserved, workers::waiting);
        metrics.add(new QuotaMetrics(quota, cpu, reads, sends));
        DataNodes dataNodes = new DataNodes(new DataNodeClient(reads.maxStreams()), dataNode, peers, metrics, reads);
        ScanService service = new ScanService(
                (request, sets) ->
                        new Scan(request, sets.byDigest(), new BlockFile(request.getFile(), dataNodes), memory),
                memory,
                workers,
                metrics);

        InetSocketAddress address = new InetSocketAddress(settings.bind(), settings.port());
        Server server = NettyServerBuilder.forAddress(address)
                .addService(service)
                .intercept(sends)
                .addService(new EstimateService(file -> new BlockFile(file, dataNodes), memory, metrics, cpu::pace))
                .directExecutor()
                .maxInboundMessageSize(Limits.MAX_REQUEST_BYTES)
                .build();
        try {
            server.start();
        } catch (IOException e) {
            throw StartupException.cannotListen("port", address, e);
        }
        HttpEndpoints http = HttpEndpoints.start(
                new InetSocketAddress(settings.bind(), settings.httpPort()), metrics, () -> !server.isShutdown());
        LOG.info(
                "Serving without TLS on {}:{} for the DataNode at {}:{}; cpu: {}, memory: {} MiB ({} for scans), peer rules: {}",
                address.getHostString(),
                server.getPort(),
                dataNode.getHostString(),
                dataNode.getPort(),
                (float) quota.cores(),
                quota.memory().total() >> 20,
                memory.limit() >> 20,
                peers.ruleCount());
        return new Agent(server, http);
    }

    private static MemoryPool scanPool(MemoryPlan plan) {
        long heap = Runtime.getRuntime().maxMemory();
        if (heap > plan.heap()) {
            LOG.warn(
                    "The heap may outgrow the setting 'memory'. Start the agent with sluice-agent.sh, which sizes the JVM.");
        }
        return new MemoryPool(plan.scanPool(heap));
    }

    void awaitStop() throws InterruptedException {
        server.awaitTermination();
    }

    /** Takes no new scan, and gives the running ones a moment. Clients resume whatever is cut off. */
    void stop() {
        try {
            server.shutdown().awaitTermination(DRAIN_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        server.shutdownNow();
        http.stop();
    }
}
