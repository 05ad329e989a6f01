package dev.sluice.testing.hdfs;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.DatanodeInfo;

/** Writes files whose replicas lie where a test needs them. The caller supplies the Hadoop client library. */
public final class Placement {
    private static final int BUFFER_SIZE = 64 * 1024;

    private Placement() {}

    /** A client of the caller's own, to be closed, from a cluster's client settings. */
    public static DistributedFileSystem connect(Map<String, String> clientSettings) throws IOException {
        Configuration configuration = new Configuration();
        clientSettings.forEach(configuration::set);
        return (DistributedFileSystem) FileSystem.newInstance(configuration);
    }

    /**
     * Puts block {@code n} on DataNode {@code n} and the {@code replication - 1} that follow, counting round in the
     * order of their addresses. With one replica, neighbouring blocks are never on the same DataNode.
     */
    public static void write(DistributedFileSystem hdfs, Path path, byte[] content, int blockSize, int replication)
            throws IOException {
        List<InetSocketAddress> dataNodes = Arrays.stream(hdfs.getDataNodeStats())
                .sorted(Comparator.comparing(DatanodeInfo::getIpAddr))
                .map(node -> InetSocketAddress.createUnresolved(node.getIpAddr(), node.getXferPort()))
                .toList();
        hdfs.create(path, FsPermission.getFileDefault(), true, BUFFER_SIZE, (short) replication, blockSize, null)
                .close();
        // A stream has one set of favoured DataNodes, so each block is a stream of its own.
        for (int offset = 0; offset < content.length; offset += blockSize) {
            InetSocketAddress[] favoured = new InetSocketAddress[replication];
            for (int replica = 0; replica < replication; replica++) {
                favoured[replica] = dataNodes.get((offset / blockSize + replica) % dataNodes.size());
            }
            try (FSDataOutputStream out =
                    hdfs.append(path, EnumSet.of(CreateFlag.APPEND), BUFFER_SIZE, null, favoured)) {
                out.write(content, offset, Math.min(blockSize, content.length - offset));
            }
        }
    }
}
