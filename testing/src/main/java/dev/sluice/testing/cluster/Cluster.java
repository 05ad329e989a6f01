package dev.sluice.testing.cluster;

import dev.sluice.testing.Checkout;
import dev.sluice.testing.Folders;
import dev.sluice.testing.process.ChildProcess;
import dev.sluice.testing.process.Commands;
import dev.sluice.testing.process.Ports;
import dev.sluice.testing.tables.ParquetDialect;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** HDFS with block tokens on, and an agent beside each DataNode, all in child processes. */
public final class Cluster implements AutoCloseable {
    // Named, not referred to: these classes link against libraries that only the children have.
    private static final String HDFS_SERVER = "dev.sluice.testing.hdfs.HdfsServer";
    private static final String TABLE_LOADER = "dev.sluice.testing.tables.TableLoader";

    private static final List<String> QUICK_START = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

    private final ClusterLayout layout;
    private final HadoopSites sites;
    private final List<ChildProcess> daemons = new ArrayList<>();
    private final List<Agent> agentsOfAllSets = new ArrayList<>();
    private final AgentSet firstSet;

    private Cluster(ClusterLayout layout) throws IOException {
        this.layout = layout;
        this.sites = new HadoopSites(layout);
        this.firstSet = addAgents();
    }

    /** Starts HDFS and waits until it serves. The agents are not started yet. */
    public static Cluster start(ClusterLayout layout) throws IOException {
        Cluster cluster = new Cluster(layout);
        try {
            cluster.startHdfs();
            return cluster;
        } catch (IOException | RuntimeException e) {
            cluster.close();
            throw e;
        }
    }

    /** Empties the folder, then starts three DataNodes in it that hold the shared tables. */
    public static Cluster startWithSharedTables(Path folder) throws IOException {
        return startWithSharedTables(folder, ParquetDialect.CURRENT);
    }

    public static Cluster startWithSharedTables(Path folder, ParquetDialect dialect) throws IOException {
        Folders.delete(folder);
        Cluster cluster = start(ClusterLayout.forTests(folder));
        String nameNodeHome = cluster.sites.nameNodeHome().toString();
        try (ChildProcess loader =
                cluster.startChild("tables", QUICK_START, TABLE_LOADER, List.of(nameNodeHome, dialect.name()))) {
            loader.awaitSuccess();
            return cluster;
        } catch (IOException | RuntimeException e) {
            cluster.close();
            throw e;
        }
    }

    /** Starts every agent that is not running, with the default settings, and waits until all serve. */
    public void startAgents() throws IOException {
        startAgents(Map.of());
    }

    /** As {@link Agent#start(Map)}, for every agent that is not running. */
    public void startAgents(Map<String, String> settings) throws IOException {
        for (Agent agent : agents()) {
            if (!agent.isRunning()) {
                agent.launch(settings);
            }
        }
        for (Agent agent : agents()) {
            agent.awaitReady();
        }
    }

    /** In the order of the layout's hosts. */
    public List<Agent> agents() {
        return firstSet.agents();
    }

    /** The port that every agent listens on, each at its own address. */
    public int agentPort() {
        return firstSet.port();
    }

    /** Makes further agents on a new port, and starts none. They end with the cluster, like {@link #agents}. */
    public AgentSet addAgents() throws IOException {
        int port = Ports.free();
        List<Agent> agents = new ArrayList<>();
        for (int index = 0; index < layout.hosts().size(); index++) {
            agents.add(new Agent(layout, index, port, Ports.free(), sites.dataNodeHome(index)));
        }
        agentsOfAllSets.addAll(agents);
        return new AgentSet(port, List.copyOf(agents));
    }

    /** The DataNodes' data transfer port. */
    public int transferPort() {
        return sites.transferPort();
    }

    /** The file system's address, without a trailing slash. */
    public String uri() {
        return sites.uri();
    }

    /** Hadoop settings for a client of this cluster. */
    public Map<String, String> clientSettings() {
        return sites.clientSettings();
    }

    /** Runs a command of {@code hdfs dfs} as the superuser, for a test that has no HDFS client of its own. */
    public void shell(String... arguments) throws IOException {
        // The shell insists on a core-site.xml on its class path.
        List<String> options = Commands.join(
                QUICK_START, "-Xbootclasspath/a:" + sites.nameNodeHome().toAbsolutePath());
        try (ChildProcess shell = startChild("shell", options, "org.apache.hadoop.fs.FsShell", List.of(arguments))) {
            shell.awaitSuccess();
        }
    }

    /** The local files that hold a block's replicas. */
    public List<Path> replicaFiles(long blockId) throws IOException {
        try (Stream<Path> files = Files.walk(layout.folder())) {
            return files.filter(file -> file.endsWith("blk_" + blockId)).toList();
        }
    }

    /** The CPU time of HDFS and of the agents so far. */
    public Duration cpuTime() {
        return Stream.concat(
                        daemons.stream().map(ChildProcess::cpuTime),
                        agentsOfAllSets.stream().map(Agent::cpuTime))
                .reduce(Duration.ZERO, Duration::plus);
    }

    /** Kills every process. Files that were closed are there again at the next start. */
    @Override
    public void close() {
        agentsOfAllSets.forEach(Agent::kill);
        daemons.forEach(ChildProcess::close);
    }

    /** Ends the cluster and deletes all that it stored. The logs stay. */
    public void discard() throws IOException {
        close();
        Folders.delete(sites.nameNodeHome());
        for (int index = 0; index < layout.hosts().size(); index++) {
            Folders.delete(sites.dataNodeHome(index));
        }
        Folders.delete(layout.temporary());
    }

    private void startHdfs() throws IOException {
        Folders.delete(layout.folder().resolve("logs"));
        List<Path> homes = new ArrayList<>(List.of(sites.writeNameNode()));
        for (int index = 0; index < layout.hosts().size(); index++) {
            homes.add(sites.writeDataNode(index));
        }
        Path ready = homes.get(0).resolve("ready");
        Files.deleteIfExists(ready);
        if (layout.processPerDaemon()) {
            for (Path home : homes) {
                String name = home.getFileName().toString();
                daemons.add(startChild(name, List.of(), HDFS_SERVER, List.of(home.toString())));
            }
        } else {
            List<String> arguments = homes.stream().map(Path::toString).toList();
            daemons.add(startChild("hdfs", QUICK_START, HDFS_SERVER, arguments));
        }
        daemons.get(0).awaitReady(() -> Files.exists(ready), daemons);
    }

    private ChildProcess startChild(String name, List<String> jvmOptions, String mainClass, List<String> arguments)
            throws IOException {
        Path temporary = Files.createDirectories(layout.temporary());
        List<String> command = new ArrayList<>(layout.commandPrefix());
        command.addAll(
                List.of(Commands.javaIn(Commands.SLUICE_JAVA_HOME), "-Xmx768m", "-Djava.io.tmpdir=" + temporary));
        command.addAll(jvmOptions);
        command.add("-Dorg.slf4j.simpleLogger.defaultLogLevel=warn");
        command.add("-cp");
        command.add(Commands.locationOf(Cluster.class)
                + File.pathSeparator
                + Checkout.resolve("testing/target/child-lib/*"));
        command.add(mainClass);
        command.addAll(arguments);
        return ChildProcess.start(name, command, layout.log(name));
    }
}
