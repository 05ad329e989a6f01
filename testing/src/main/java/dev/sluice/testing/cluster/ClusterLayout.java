package dev.sluice.testing.cluster;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Where and how a cluster runs.
 *
 * @param folder holds the blocks, settings and logs; a cluster started on a used folder has the files it had before
 * @param hosts one address per DataNode and agent; the NameNode is on the first
 * @param commandPrefix put before every command, for instance to enter a network namespace
 * @param processPerDaemon false runs all of HDFS in one JVM, which starts sooner
 * @param hdfsSettings added to every daemon's and client's settings
 */
public record ClusterLayout(
        Path folder,
        List<String> hosts,
        List<String> commandPrefix,
        boolean processPerDaemon,
        Map<String, String> hdfsSettings) {

    /** The block size of {@link #forTests}. */
    public static final int SMALL_BLOCK_SIZE = 128 * 1024;

    /** Three DataNodes on loopback, with small blocks. */
    public static ClusterLayout forTests(Path folder) {
        Map<String, String> settings = Map.of(
                "dfs.blocksize", Integer.toString(SMALL_BLOCK_SIZE),
                "dfs.namenode.fs-limits.min-block-size", "512",
                // Closing a file polls the NameNode, by default after 400 ms.
                "dfs.client.block.write.locateFollowingBlock.initial.delay.ms", "5",
                "dfs.client.block.write.locateFollowingBlock.retries", "14");
        return new ClusterLayout(folder, List.of("127.0.0.1", "127.0.0.2", "127.0.0.3"), List.of(), false, settings);
    }

    /** For the children's temporary files. Like the logs, it is emptied when the cluster starts. */
    public Path temporary() {
        return folder.resolve("logs/tmp");
    }

    public Path log(String name) {
        return folder.resolve("logs").resolve(name + ".log");
    }
}
