package dev.sluice.bench.network;

import dev.sluice.testing.process.ChildProcess;
import dev.sluice.testing.process.Commands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A second network namespace for storage, and the one link that joins it to this process's: see {@link Isolation}. */
public final class VethPair implements AutoCloseable {
    public static final String STORAGE_ADDRESS = "10.74.20.2";

    private static final String ENGINE_ADDRESS = "10.74.20.1";
    private static final String DEVICE = "sluice0";
    /** A line of /proc/net/dev has eight fields for each direction, of which the first counts bytes. */
    private static final Pattern COUNTERS = Pattern.compile(DEVICE + ": *(\\d+)(?: +\\d+){7} +(\\d+)");

    /** Keeps the storage namespace alive. */
    private final ChildProcess holder;

    private Link link = Link.UNSHAPED;

    /** The link starts unshaped. */
    public VethPair(Path log) throws IOException {
        List<String> command = List.of("unshare", "--net", "sh", "-c", "echo; exec sleep infinity");
        holder = ChildProcess.startPiped("unshare", new ProcessBuilder(command), log);
        if (holder.replies().read() < 0) {
            throw holder.failure("could not make a network namespace");
        }
        run(List.of(), "ip link add " + DEVICE + " type veth peer name " + DEVICE + " netns " + holder.pid());
        bringUp(List.of(), ENGINE_ADDRESS);
        bringUp(storagePrefix(), STORAGE_ADDRESS);
    }

    /** Runs the command that follows it on the storage side. */
    public List<String> storagePrefix() {
        return List.of("nsenter", "--net", "--target", Long.toString(holder.pid()));
    }

    /** Limits both directions. */
    public void shape(Link wanted) throws IOException {
        for (List<String> side : List.of(List.<String>of(), storagePrefix())) {
            if (wanted.isShaped()) {
                // The bucket must hold several of the 64 KB packets that segmentation offload makes.
                String bucket = "tbf rate " + wanted.rate() + " burst 256kb latency 50ms";
                run(side, "tc qdisc replace dev " + DEVICE + " root " + bucket);
            } else if (link.isShaped()) {
                run(side, "tc qdisc delete dev " + DEVICE + " root");
            }
        }
        link = wanted;
    }

    /** Everything that has crossed in either direction, headers included. */
    public long bytesMoved() throws IOException {
        Matcher counters = COUNTERS.matcher(Files.readString(Path.of("/proc/self/net/dev")));
        if (!counters.find()) {
            throw new IOException("The interface " + DEVICE + " is gone");
        }
        return Long.parseLong(counters.group(1)) + Long.parseLong(counters.group(2));
    }

    @Override
    public void close() {
        holder.close();
    }

    private static void bringUp(List<String> side, String address) throws IOException {
        run(side, "ip link set lo up");
        run(side, "ip address add " + address + "/30 dev " + DEVICE);
        run(side, "ip link set " + DEVICE + " up");
    }

    private static void run(List<String> side, String words) throws IOException {
        Commands.run(Commands.join(side, words.split(" ", -1)));
    }
}
