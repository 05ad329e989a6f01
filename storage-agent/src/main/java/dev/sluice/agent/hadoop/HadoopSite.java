package dev.sluice.agent.hadoop;

import dev.sluice.agent.settings.PeerRule;
import dev.sluice.agent.settings.StartupException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.protocol.DatanodeAdminProperties;
import org.apache.hadoop.hdfs.util.CombinedHostsFileReader;
import org.apache.hadoop.net.NetUtils;
import org.apache.hadoop.util.HostsFileReader;

/** What the agent takes from the Hadoop configuration of the DataNode beside it. */
public final class HadoopSite {
    private static final int DEFAULT_TRANSFER_PORT = 9866;

    private final Path folder;
    private final Configuration configuration;

    private HadoopSite(Path folder, Configuration configuration) {
        this.folder = folder;
        this.configuration = configuration;
    }

    public static HadoopSite load(Path folder) throws StartupException {
        if (!Files.isRegularFile(folder.resolve("hdfs-site.xml"))) {
            throw new StartupException("there is no hdfs-site.xml in " + folder
                    + "; set hadoop-conf to the DataNode's configuration folder");
        }
        Configuration configuration = new Configuration(false);
        for (String name : List.of("core-site.xml", "hdfs-site.xml")) {
            configuration.addResource(
                    new org.apache.hadoop.fs.Path(folder.resolve(name).toUri()));
        }
        boolean secure;
        try {
            secure = !configuration
                            .getTrimmed("hadoop.security.authentication", "simple")
                            .equalsIgnoreCase("simple")
                    || configuration.getBoolean("dfs.encrypt.data.transfer", false);
        } catch (RuntimeException e) {
            throw new StartupException("cannot read the Hadoop configuration in " + folder + ": " + e.getMessage());
        }
        if (secure) {
            throw new StartupException(
                    "this cluster uses Kerberos or encrypted transfer, and the agent has no TLS to protect its block tokens and data");
        }
        return new HadoopSite(folder, configuration);
    }

    /** Loopback, unless the DataNode listens on one address only. */
    public InetSocketAddress dataNodeAddress() throws StartupException {
        String text = configuration.getTrimmed("dfs.datanode.address", "0.0.0.0");
        InetSocketAddress address;
        try {
            address = NetUtils.createSocketAddr(text, DEFAULT_TRANSFER_PORT, "dfs.datanode.address");
        } catch (IllegalArgumentException e) {
            throw new StartupException("dfs.datanode.address is '" + text + "'; expected host:port");
        }
        if (address.isUnresolved() || address.getPort() == 0) {
            throw new StartupException(
                    "dfs.datanode.address is '" + text + "'; the agent needs a known host and a fixed port");
        }
        InetAddress host =
                address.getAddress().isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : address.getAddress();
        return InetSocketAddress.createUnresolved(host.getHostAddress(), address.getPort());
    }

    /** The DataNodes in the {@code workers} file and in the file that {@code dfs.hosts} names, where those exist. */
    public List<PeerRule> knownHosts() throws StartupException {
        List<PeerRule> rules = new ArrayList<>(readHosts(folder.resolve("workers"), false));
        String included = configuration.getTrimmed("dfs.hosts", "");
        boolean json = configuration
                .getTrimmed("dfs.namenode.hosts.provider.classname", "")
                .endsWith(".CombinedHostFileManager");
        rules.addAll(readHosts(folder.resolve(included), json));
        return rules;
    }

    private static List<PeerRule> readHosts(Path file, boolean json) throws StartupException {
        if (!Files.isRegularFile(file)) {
            return List.of();
        }
        Set<String> hosts = new TreeSet<>();
        try {
            if (json) {
                for (DatanodeAdminProperties node : CombinedHostsFileReader.readFile(file.toString())) {
                    hosts.add(node.getHostName() + (node.getPort() > 0 ? ":" + node.getPort() : ""));
                }
            } else {
                HostsFileReader.readFileToSet("included", file.toString(), hosts);
            }
            return hosts.stream().map(PeerRule::parse).toList();
        } catch (IOException | IllegalArgumentException e) {
            throw new StartupException("cannot read the hosts in " + file + ": " + e.getMessage());
        }
    }
}
