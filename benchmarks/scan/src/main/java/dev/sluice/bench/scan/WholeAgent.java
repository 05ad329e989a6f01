package dev.sluice.bench.scan;

import dev.sluice.bench.report.Text;
import dev.sluice.bench.scan.fragments.Workload;
import dev.sluice.bench.scan.measure.Contender;
import dev.sluice.bench.scan.measure.CpuClock;
import dev.sluice.bench.scan.measure.Digest;
import dev.sluice.bench.scan.measure.LocalScan;
import dev.sluice.bench.scan.measure.Method;
import dev.sluice.bench.scan.measure.RemoteScan;
import dev.sluice.bench.scan.measure.Timing;
import dev.sluice.protocol.Limits;
import dev.sluice.testing.cluster.Cluster;
import dev.sluice.testing.cluster.ClusterLayout;
import io.grpc.ManagedChannel;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.DistributedFileSystem;

/** Runs fragments through an agent and a DataNode on loopback, to show what those add to the scan engine. */
final class WholeAgent implements AutoCloseable {
    /** The times of the first two runs are on the clock. All others are CPU time. */
    record Row(
            int fragment,
            String files,
            boolean newShape,
            double firstMs,
            double secondMs,
            Timing agentMs,
            Timing hdfsMs,
            Timing engineMs,
            boolean sameResult) {}

    private static final String HOST = "127.0.0.1";
    private static final int WARM_UP_PASSES = 3;

    private final Tables tables;
    private final Cluster cluster;
    private final DistributedFileSystem hdfs;
    private final ManagedChannel channel;

    WholeAgent(Tables tables) throws IOException {
        this.tables = tables;
        cluster = Cluster.start(
                new ClusterLayout(tables.folder().resolve("hdfs"), List.of(HOST), List.of(), true, Map.of()));
        cluster.startAgents();
        Configuration settings = new Configuration();
        cluster.clientSettings().forEach(settings::set);
        hdfs = (DistributedFileSystem) FileSystem.newInstance(URI.create(cluster.uri()), settings);
        channel = NettyChannelBuilder.forAddress(
                        new InetSocketAddress(InetAddress.getLoopbackAddress(), cluster.agentPort()))
                .usePlaintext()
                .maxInboundMessageSize(Limits.MAX_RESPONSE_BYTES)
                .build();
    }

    /** Every third fragment is left out of the warm-up, so that its first run is that of a new shape in a warm agent. */
    List<Row> run(Layout layout, List<Workload> workloads, Method method) throws IOException {
        Map<Workload, Contender> scans = new LinkedHashMap<>();
        for (Workload workload : workloads) {
            scans.put(
                    workload,
                    new RemoteScan(channel, hdfs, workload.fragment(), layout.format, upload(layout, workload)));
        }
        for (int pass = 0; pass < WARM_UP_PASSES; pass++) {
            for (Map.Entry<Workload, Contender> scan : scans.entrySet()) {
                if (!isNewShape(scan.getKey())) {
                    scan.getValue().run().close();
                }
            }
        }
        System.out.printf(
                "%n%-22s %8s %8s %7s %7s %7s %7s   (CPU ms; the last two on the clock)%n",
                layout, "engine", "agent", "ratio", "HDFS", "first", "second");
        List<Row> rows = new ArrayList<>();
        for (Map.Entry<Workload, Contender> scan : scans.entrySet()) {
            Row row = measure(layout, scan.getKey(), scan.getValue(), method);
            System.out.printf(
                    Locale.ROOT,
                    "%3d %-18s %8.0f %8.0f %7s %7.0f %7.0f %7.0f   %s%s%n",
                    row.fragment(),
                    scan.getKey().name(),
                    row.engineMs().median(),
                    row.agentMs().median(),
                    Text.ratio(row.agentMs().median() / row.engineMs().median()),
                    row.hdfsMs().median(),
                    row.firstMs(),
                    row.secondMs(),
                    PeerComparison.verdict(row.sameResult()),
                    row.newShape() ? ", new shape" : "");
            rows.add(row);
        }
        return rows;
    }

    @Override
    public void close() throws IOException {
        channel.shutdownNow();
        hdfs.close();
        cluster.close();
    }

    private static boolean isNewShape(Workload workload) {
        return workload.number() % 3 == 0;
    }

    private Row measure(Layout layout, Workload workload, Contender remote, Method method) throws IOException {
        double first = clockMillis(remote);
        double second = clockMillis(remote);
        Contender local = new LocalScan(workload.fragment(), layout.format, tables.files(layout, workload.table()));
        boolean same = Digest.of(workload.fragment(), local).matches(Digest.of(workload.fragment(), remote));
        method.warmUp(local);
        ProcessHandle agent = ProcessHandle.of(cluster.agents().get(0).pid()).orElseThrow();
        double[][] millis = new double[3][method.rounds()];
        for (int round = 0; round < method.rounds(); round++) {
            double agentBefore = cpuMillis(agent);
            long allBefore = cluster.cpuTime().toMillis();
            remote.run().close();
            millis[0][round] = cpuMillis(agent) - agentBefore;
            millis[1][round] = (double) (cluster.cpuTime().toMillis() - allBefore) - millis[0][round];
            millis[2][round] = CpuClock.millisOf(local);
        }
        return new Row(
                workload.number(),
                layout.toString(),
                isNewShape(workload),
                first,
                second,
                Timing.of(millis[0]),
                Timing.of(millis[1]),
                Timing.of(millis[2]),
                same);
    }

    private static double cpuMillis(ProcessHandle process) {
        return (double) process.info().totalCpuDuration().orElseThrow().toMillis();
    }

    private static double clockMillis(Contender contender) throws IOException {
        long start = System.nanoTime();
        contender.run().close();
        return (double) (System.nanoTime() - start) / 1e6;
    }

    /** A file gets its name only once it is whole. */
    private List<String> upload(Layout layout, Workload workload) throws IOException {
        List<String> paths = new ArrayList<>();
        for (Path file : tables.files(layout, workload.table())) {
            var target = new org.apache.hadoop.fs.Path("/" + tables.folder().relativize(file));
            if (!hdfs.exists(target)) {
                var partial = target.suffix(".partial");
                try (var out = hdfs.create(partial)) {
                    Files.copy(file, out);
                }
                hdfs.rename(partial, target);
            }
            paths.add(target.toString());
        }
        return paths;
    }
}
