package dev.sluice.testing.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.testing.Checkout;
import dev.sluice.testing.process.ChildProcess;
import dev.sluice.testing.process.Commands;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The agent beside one DataNode: the built jar, run as an operator would run it. It keeps its ports across starts. */
public final class Agent {
    /** Settings for an agent that may read from its own DataNode only. */
    public static final Map<String, String> NO_PEERS = Map.of("peers", "");

    private static final int HTTP_TIMEOUT_MILLIS = 10_000;

    private final ClusterLayout layout;
    private final String name;
    private final String host;
    private final int httpPort;
    private final Map<String, String> defaults;
    private Map<String, String> overrides = Map.of();
    private @Nullable ChildProcess process;
    private Duration cpuOfEarlierStarts = Duration.ZERO;

    Agent(ClusterLayout layout, int index, int port, int httpPort, Path hadoopConf) {
        this.layout = layout;
        this.name = "agent-" + index;
        this.host = layout.hosts().get(index);
        this.httpPort = httpPort;
        this.defaults = Map.of(
                "cpu", "1",
                "memory", "1g",
                "bind", host,
                "port", Integer.toString(port),
                "http-port", Integer.toString(httpPort),
                "hadoop-conf", hadoopConf.toAbsolutePath().toString(),
                "peers", String.join(",", layout.hosts()));
    }

    public String host() {
        return host;
    }

    public boolean isRunning() {
        return process != null && process.isAlive();
    }

    public long pid() {
        return running().pid();
    }

    /** Starts the agent with one core, 1 GiB and every DataNode as a peer, and waits until it serves. */
    public void start() throws IOException {
        start(Map.of());
    }

    /** As {@link #start()}, with settings that replace those defaults. An empty value leaves its key unset. */
    public void start(Map<String, String> settings) throws IOException {
        launch(settings);
        awaitReady();
    }

    /** Kills the agent if it runs, and starts it with the settings that it last had. */
    public void restart() throws IOException {
        kill();
        start(overrides);
    }

    /** SIGTERM. Does nothing to an agent that is not running. */
    public void stop() {
        ChildProcess ending = release();
        if (ending != null) {
            ending.stop();
        }
    }

    /** SIGKILL. Does nothing to an agent that is not running. */
    public void kill() {
        ChildProcess ending = release();
        if (ending != null) {
            ending.close();
        }
    }

    /** SIGSTOP: the kernel still accepts connections, but nothing answers. */
    public void freeze() throws IOException {
        running().signal("STOP");
    }

    public void thaw() throws IOException {
        running().signal("CONT");
    }

    /** The sum of a metric's series that carry all the given labels, each written as {@code outcome="served"}. */
    public double metric(String metric, String... labels) throws IOException {
        return get("/metrics")
                .lines()
                .filter(line -> line.startsWith(metric + " ") || line.startsWith(metric + "{"))
                .filter(line -> Arrays.stream(labels).allMatch(line::contains))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' ') + 1)))
                .sum();
    }

    /** The most memory that the running agent has had resident, in bytes. */
    public long peakResidentMemory() throws IOException {
        return Files.readAllLines(Path.of("/proc/" + running().pid() + "/status")).stream()
                .filter(line -> line.startsWith("VmHWM:"))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) << 10)
                .findFirst()
                .orElseThrow();
    }

    Duration cpuTime() {
        return process == null ? cpuOfEarlierStarts : cpuOfEarlierStarts.plus(process.cpuTime());
    }

    void launch(Map<String, String> settings) throws IOException {
        if (isRunning()) {
            throw new IllegalStateException(name + " is already running");
        }
        overrides = Map.copyOf(settings);
        Map<String, String> merged = new TreeMap<>(defaults);
        merged.putAll(settings);
        merged.values().removeIf(String::isEmpty);

        Path script = Checkout.resolve("storage-agent/target/sluice-agent.sh");
        List<String> command = new ArrayList<>(layout.commandPrefix());
        command.addAll(List.of("env", "JAVA_HOME=" + Commands.SLUICE_JAVA_HOME, "sh", script.toString()));
        merged.forEach((key, value) -> command.addAll(List.of("--set", key + "=" + value)));
        process = ChildProcess.start(name, command, layout.log(name));
    }

    void awaitReady() throws IOException {
        running().awaitReady(this::isReady, List.of());
    }

    private boolean isReady() {
        try {
            get("/readyz");
            return true;
        } catch (IOException notYet) {
            return false;
        }
    }

    private String get(String path) throws IOException {
        URI address = URI.create("http://" + host + ":" + httpPort + path);
        URLConnection connection = address.toURL().openConnection(Proxy.NO_PROXY);
        connection.setConnectTimeout(HTTP_TIMEOUT_MILLIS);
        connection.setReadTimeout(HTTP_TIMEOUT_MILLIS);
        try (InputStream body = connection.getInputStream()) {
            return new String(body.readAllBytes(), UTF_8);
        }
    }

    private ChildProcess running() {
        if (process == null) {
            throw new IllegalStateException(name + " is not running");
        }
        return process;
    }

    private @Nullable ChildProcess release() {
        cpuOfEarlierStarts = cpuTime();
        ChildProcess released = process;
        process = null;
        return released;
    }
}
