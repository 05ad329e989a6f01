package dev.sluice.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.sluice.client.DeclinedException;
import dev.sluice.client.blocks.BlockLayout;
import dev.sluice.client.blocks.BlockSource;
import dev.sluice.client.blocks.hadoop.HadoopBlockSource;
import dev.sluice.protocol.Reason;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.security.PrivilegedExceptionAction;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The core's block look-up, against a real NameNode and with the Hadoop client that Spark ships. */
@ExtendWith(Testbed.Resolver.class)
final class BlockLookupIT {
    private static final int LENGTH = 1000;

    private final Configuration configuration = new Configuration();
    private final DistributedFileSystem hdfs;
    private final BlockSource source;

    BlockLookupIT(Testbed testbed) throws IOException {
        testbed.cluster.clientSettings().forEach(configuration::set);
        hdfs = (DistributedFileSystem) FileSystem.get(configuration);
        source = new HadoopBlockSource(configuration);
    }

    @Test
    void findsEveryReplicaAndTellsAnOverwriteOfTheSameLength() throws Exception {
        URI file = write("/lookup/plain");
        BlockLayout before = locate(source, file);
        assertThat(before.agentHosts(0, LENGTH)).containsExactlyInAnyOrder("127.0.0.1", "127.0.0.2", "127.0.0.3");
        assertThat(locate(source, file).isSameVersionAs(before)).isTrue();

        write("/lookup/plain");

        assertThat(locate(source, file).isSameVersionAs(before)).isFalse();
    }

    @Test
    void resolvesMounts() throws Exception {
        URI file = write("/lookup/mounted/file");
        configuration.set("fs.viewfs.mounttable.lookup.link./remote", hdfs.getUri() + "/lookup/mounted");
        configuration.set("fs.viewfs.mounttable.lookup.link./local", "file://" + System.getProperty("java.home"));

        assertThat(locate(source, URI.create("viewfs://lookup/remote/file")).isSameVersionAs(locate(source, file)))
                .isTrue();
        assertDeclined(source, URI.create("viewfs://lookup/local/release"), Reason.NOT_HDFS);
    }

    @Test
    void declinesOpenChangedRawAndMissingFiles() throws IOException {
        URI file = write("/lookup/growing");
        assertDeclined(source, file.resolve("/.reserved/raw/lookup/growing"), Reason.FILE_ENCRYPTED);
        assertDeclined(source, file.resolve("missing"), Reason.BLOCK_LOOKUP_FAILED);
        try (FSDataOutputStream out = hdfs.append(new Path(file))) {
            out.write(1);
            assertDeclined(source, file, Reason.FILE_OPEN);
        }
        assertDeclined(source, file, Reason.FILE_CHANGED);
    }

    @Test
    void declinesErasureCodedFiles() throws IOException {
        Path folder = new Path("/lookup/striped");
        hdfs.mkdirs(folder);
        hdfs.enableErasureCodingPolicy("XOR-2-1-1024k");
        hdfs.setErasureCodingPolicy(folder, "XOR-2-1-1024k");

        assertDeclined(source, write("/lookup/striped/file"), Reason.ERASURE_CODED);
    }

    @Test
    void declinesWhereTransfersAreProtected() throws IOException {
        URI file = write("/lookup/protected");
        Configuration secure = new Configuration(configuration);
        secure.set("dfs.data.transfer.protection", "integrity");

        assertDeclined(new HadoopBlockSource(secure), file, Reason.SECURE_CLUSTER);
    }

    @Test
    void asksAsTheUserWhoCreatedIt() throws Exception {
        URI file = write("/lookup/private");
        BlockSource visitors = UserGroupInformation.createRemoteUser("visitor")
                .doAs((PrivilegedExceptionAction<BlockSource>) () -> new HadoopBlockSource(configuration));
        assertThat(locate(visitors, file).agentHosts(0, LENGTH)).isNotEmpty();

        hdfs.setPermission(new Path(file), new FsPermission("600"));

        assertDeclined(visitors, file, Reason.BLOCK_LOOKUP_FAILED);
    }

    private URI write(String name) throws IOException {
        Path path = hdfs.makeQualified(new Path(name));
        try (OutputStream out = hdfs.create(path, true, 4096, (short) 3, 1 << 20)) {
            out.write(new byte[LENGTH]);
        }
        return path.toUri();
    }

    private static BlockLayout locate(BlockSource source, URI file) throws DeclinedException {
        return BlockLayout.locate(source, file, LENGTH, 0, LENGTH);
    }

    private static void assertDeclined(BlockSource source, URI file, Reason reason) {
        assertThatExceptionOfType(DeclinedException.class)
                .isThrownBy(() -> locate(source, file))
                .extracting(DeclinedException::reason)
                .isEqualTo(reason);
    }
}
