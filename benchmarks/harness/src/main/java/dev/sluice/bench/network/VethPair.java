package dev.sluice.bench.network;

import dev.sluice.testing.process.ChildProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A second network namespace for all of storage, and the one link that joins it to this process's. */
public final class VethPair implements Network {
    private static final String ENGINE_ADDRESS = "10.74.20.1";
    private static final String DEVICE = "sluice0";

    /** Keeps the storage namespace alive. */
    private final ChildProcess holder;

    private final Device engineEnd = new Device(List.of(), DEVICE);
    private final Device storageEnd;
    private Link link = Link.UNSHAPED;

    /** The link starts unshaped. */
    public VethPair(List<String> storageAddresses, Path log) throws IOException {
        List<String> command = List.of("unshare", "--net", "sh", "-c", "echo; exec sleep infinity");
        holder = ChildProcess.startPiped("unshare", new ProcessBuilder(command), log);
        if (holder.replies().read() < 0) {
            throw holder.failure("could not make a network namespace");
        }
        storageEnd = new Device(List.of("nsenter", "--net", "--target", Long.toString(holder.pid())), DEVICE);
        engineEnd.run("ip link add " + DEVICE + " type veth peer name " + DEVICE + " netns " + holder.pid());
        engineEnd.bringUp(List.of(ENGINE_ADDRESS));
        storageEnd.bringUp(storageAddresses);
    }

    @Override
    public List<String> storagePrefix() {
        return storageEnd.prefix();
    }

    @Override
    public void shape(Link wanted) throws IOException {
        for (Device end : List.of(engineEnd, storageEnd)) {
            if (wanted.isShaped()) {
                // The bucket must hold several of the 64 KB packets that segmentation offload makes.
                String bucket = "tbf rate " + wanted.rate() + " burst 256kb latency 50ms";
                end.run("tc qdisc replace dev " + DEVICE + " root " + bucket);
            } else if (link.isShaped()) {
                end.run("tc qdisc delete dev " + DEVICE + " root");
            }
        }
        link = wanted;
    }

    @Override
    public long bytesMoved() throws IOException {
        Device.Counters counters = Device.counters(DEVICE);
        return counters.received() + counters.sent();
    }

    @Override
    public void close() {
        holder.close();
    }
}
