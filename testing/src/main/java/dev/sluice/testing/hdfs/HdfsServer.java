package dev.sluice.testing.hdfs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.server.datanode.DataNode;
import org.apache.hadoop.hdfs.server.namenode.NameNode;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.jspecify.annotations.Nullable;

/**
 * The main class of an HDFS child process. Each argument is the home folder of one of Hadoop's own daemons. The
 * NameNode comes first, and creates the file {@code ready} in its home when the cluster serves.
 */
public final class HdfsServer {
    private HdfsServer() {}

    public static void main(String[] homes) throws IOException, InterruptedException {
        // Hadoop's threads would keep a half-started process alive.
        Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
            thread.getThreadGroup().uncaughtException(thread, failure);
            Runtime.getRuntime().halt(1);
        });
        // Lets several daemons register their metrics in one JVM.
        DefaultMetricsSystem.setMiniClusterMode(true);
        @Nullable NameNode nameNode = null;
        for (String home : homes) {
            if (Path.of(home).endsWith("namenode")) {
                nameNode = startNameNode(Path.of(home));
            } else {
                startDataNode(Path.of(home));
            }
        }
        if (nameNode != null) {
            while (nameNode.isInSafeMode()) {
                Thread.sleep(20);
            }
            Files.createFile(Path.of(homes[0], "ready"));
        }
        Thread.currentThread().join();
    }

    private static NameNode startNameNode(Path home) throws IOException {
        Path formatted = home.resolve("formatted");
        if (!Files.exists(formatted)) {
            NameNode.format(Sites.load(home));
            Files.createFile(formatted);
        }
        return new NameNode(Sites.load(home));
    }

    private static void startDataNode(Path home) throws IOException {
        Configuration configuration = Sites.load(home);
        configuration.set("hadoop.rpc.socket.factory.class.DatanodeProtocolPB", DataNodeSockets.class.getName());
        DataNode.createDataNode(new String[0], configuration);
    }
}
