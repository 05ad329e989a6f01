package dev.sluice.client.blocks.hadoop;

import dev.sluice.client.DeclinedException;
import dev.sluice.client.blocks.BlockSource;
import dev.sluice.client.blocks.FileBlock;
import dev.sluice.client.cost.LinkSpeed;
import dev.sluice.protocol.Reason;
import java.io.IOException;
import java.lang.reflect.UndeclaredThrowableException;
import java.net.URI;
import java.security.PrivilegedExceptionAction;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.StorageStatistics;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.DatanodeInfo;
import org.apache.hadoop.hdfs.protocol.ExtendedBlock;
import org.apache.hadoop.hdfs.protocol.LocatedBlock;
import org.apache.hadoop.hdfs.protocol.LocatedBlocks;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.token.Token;

/**
 * Asks the NameNode, which checks the user's permission and issues the tokens. It links against Hadoop 2.7 and later.
 * File systems come from Hadoop's cache and are shared with the engine, so they are never closed here.
 */
public final class HadoopBlockSource implements BlockSource {
    /** Below this prefix HDFS serves an encrypted file's ciphertext and does not say that it is encrypted. */
    private static final String RAW_PREFIX = "/.reserved/raw/";

    /** How an engine gets a path's file system, without any wrapper of its own. */
    public interface FileSystems {
        FileSystem of(Path path) throws IOException;
    }

    private final Configuration configuration;
    private final FileSystems fileSystems;
    private final UserGroupInformation user;

    /** Acts as the user of the thread that creates it. */
    public HadoopBlockSource(Configuration configuration) throws IOException {
        this(configuration, path -> path.getFileSystem(configuration));
    }

    /** For an engine that chooses the user itself, when it opens a file system. */
    public HadoopBlockSource(Configuration configuration, FileSystems fileSystems) throws IOException {
        this.configuration = configuration;
        this.fileSystems = fileSystems;
        this.user = UserGroupInformation.getCurrentUser();
    }

    @Override
    public List<FileBlock> locate(URI file, long plannedLength, long start, long end) throws DeclinedException {
        declineIf(!HadoopSettings.mayBeHdfs(file), Reason.NOT_HDFS);
        return asUser(() -> {
            Path path = resolveMounts(new Path(file));
            FileSystem fileSystem = fileSystems.of(path);
            declineIf(!(fileSystem instanceof DistributedFileSystem), Reason.NOT_HDFS);
            declineIf(isSecure(fileSystem, path), Reason.SECURE_CLUSTER);
            String name = path.toUri().getPath();
            declineIf(name.startsWith(RAW_PREFIX), Reason.FILE_ENCRYPTED);

            LocatedBlocks located =
                    ((DistributedFileSystem) fileSystem).getClient().getLocatedBlocks(name, start, end - start);
            declineIf(located.isUnderConstruction(), Reason.FILE_OPEN);
            declineIf(located.getFileEncryptionInfo() != null, Reason.FILE_ENCRYPTED);
            declineIf(located.getFileLength() != plannedLength, Reason.FILE_CHANGED);
            boolean byHostName = fileSystem.getConf().getBoolean("dfs.client.use.datanode.hostname", false);
            List<FileBlock> blocks = new ArrayList<>();
            for (LocatedBlock block : located.getLocatedBlocks()) {
                // Hadoop 2 has neither this class nor a method that tells.
                declineIf(block.getClass().getSimpleName().equals("LocatedStripedBlock"), Reason.ERASURE_CODED);
                blocks.add(convert(block, byHostName));
            }
            return blocks;
        });
    }

    @Override
    public byte[] read(URI file, long start, int length) throws DeclinedException {
        return asUser(() -> {
            Path path = new Path(file);
            try (FSDataInputStream in = fileSystems.of(path).open(path)) {
                byte[] bytes = new byte[length];
                in.readFully(start, bytes);
                return bytes;
            }
        });
    }

    @Override
    public void reportRemoteReads(LinkSpeed link) {
        try {
            StorageStatistics reads = FileSystem.getGlobalStorageStatistics().get("hdfs");
            Long millis = reads == null ? null : reads.getLong("remoteReadTimeMS");
            if (reads != null && millis != null) {
                long bytes = reads.getLong("bytesRead") - reads.getLong("bytesReadLocalHost");
                link.report(bytes, TimeUnit.MILLISECONDS.toNanos(millis));
            }
        } catch (LinkageError ignored) {
            // Hadoop 2.7 has no such statistics. Without them, raw reads are timed whole.
        }
    }

    /** Resolving costs a call, which plain HDFS does not need. Its subclasses may have mount tables. */
    private Path resolveMounts(Path path) throws IOException {
        FileSystem fileSystem = fileSystems.of(path);
        return fileSystem.getClass() == DistributedFileSystem.class ? path : fileSystem.resolvePath(path);
    }

    private boolean isSecure(FileSystem fileSystem, Path path) throws IOException {
        return UserGroupInformation.isSecurityEnabled()
                || HadoopSettings.isSecure(configuration::get)
                || fileSystem.getServerDefaults(path).getEncryptDataTransfer();
    }

    private static FileBlock convert(LocatedBlock located, boolean byHostName) throws ReflectiveOperationException {
        ExtendedBlock stored = located.getBlock();
        FileBlock block = new FileBlock(
                stored.getBlockPoolId(),
                stored.getBlockId(),
                stored.getGenerationStamp(),
                located.getStartOffset(),
                stored.getNumBytes());
        Token<?> token = located.getBlockToken();
        block.setToken(
                token.getIdentifier(),
                token.getPassword(),
                token.getKind().toString(),
                token.getService().toString());
        // The method's return type changed within Hadoop 3, so a direct call would link against only some versions.
        DatanodeInfo[] replicas =
                (DatanodeInfo[]) LocatedBlock.class.getMethod("getLocations").invoke(located);
        for (DatanodeInfo replica : replicas) {
            String agentHost = byHostName ? replica.getHostName() : replica.getIpAddr();
            block.addReplica(agentHost, replica.getHostName(), replica.getIpAddr(), replica.getXferPort());
        }
        return block;
    }

    /** A failure is not reported from here: the engine reads the file next, and meets HDFS's own error. */
    private <T> T asUser(PrivilegedExceptionAction<T> action) throws DeclinedException {
        try {
            return user.doAs(action);
        } catch (IOException | InterruptedException | RuntimeException e) {
            if (e instanceof UndeclaredThrowableException && e.getCause() instanceof DeclinedException) {
                throw (DeclinedException) e.getCause();
            }
            if (e instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            throw new DeclinedException(Reason.BLOCK_LOOKUP_FAILED, e.toString(), e);
        }
    }

    private static void declineIf(boolean condition, Reason reason) throws DeclinedException {
        if (condition) {
            throw new DeclinedException(reason);
        }
    }
}
