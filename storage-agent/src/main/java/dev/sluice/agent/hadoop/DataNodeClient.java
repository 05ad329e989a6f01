package dev.sluice.agent.hadoop;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.sluice.protocol.Block;
import dev.sluice.protocol.Reason;
import dev.sluice.scan.failure.RefusalException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.NoRouteToHostException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.ChecksumException;
import org.apache.hadoop.hdfs.security.token.block.InvalidBlockTokenException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads ranges of blocks over the data transfer protocol, with checksums. Every read presents the caller's token to
 * the DataNode, also on a reused connection, and is over before it returns, so no block stream waits for a client.
 * Hadoop's {@code BlockReaderFactory} is avoided because its short-circuit cache would skip that check.
 */
public final class DataNodeClient {
    private static final Logger LOG = LoggerFactory.getLogger(DataNodeClient.class);

    private static final Duration PEER_BACK_OFF = Duration.ofSeconds(30);
    private static final int IDLE_PEER_CONNECTIONS = 8;

    private final IdleConnections idleConnections;

    private final Cache<InetSocketAddress, Boolean> silentPeers = CacheBuilder.newBuilder()
            .expireAfterWrite(PEER_BACK_OFF.toMillis(), TimeUnit.MILLISECONDS)
            .build();

    public DataNodeClient(int streams) {
        idleConnections = new IdleConnections(streams + IDLE_PEER_CONNECTIONS);
    }

    /** Whether the peer lately let a connection or a read time out, which holds a worker up each time. */
    public boolean isSilent(InetSocketAddress peer) {
        return silentPeers.getIfPresent(peer) != null;
    }

    /** Reads exactly these bytes, or throws a {@link RefusalException} that says why not. */
    public void read(InetSocketAddress dataNode, Block block, long position, byte[] target, int offset, int length) {
        try {
            Connection idle = idleConnections.take(dataNode);
            if (idle != null) {
                try {
                    read(idle, dataNode, block, position, target, offset, length);
                    return;
                } catch (ChecksumException | InvalidBlockTokenException | SocketTimeoutException e) {
                    throw e;
                } catch (IOException e) {
                    LOG.debug("An idle connection to {} had gone stale", dataNode);
                }
            }
            read(Connection.open(dataNode), dataNode, block, position, target, offset, length);
        } catch (InvalidBlockTokenException e) {
            throw new RefusalException(
                    Reason.TOKEN_REJECTED, "the token for " + describe(block, dataNode) + " was rejected");
        } catch (ChecksumException e) {
            LOG.warn("Checksum mismatch in {}", describe(block, dataNode));
            throw new RefusalException(Reason.CHECKSUM_MISMATCH, describe(block, dataNode) + " is damaged");
        } catch (IOException e) {
            if (e instanceof SocketTimeoutException || e instanceof NoRouteToHostException) {
                silentPeers.put(dataNode, true);
            }
            // Hadoop's messages repeat parts of the request, which may be any text.
            throw new RefusalException(
                    Reason.READ_FAILED,
                    "cannot read " + describe(block, dataNode) + ": "
                            + e.getClass().getSimpleName());
        }
    }

    private void read(
            Connection connection,
            InetSocketAddress dataNode,
            Block block,
            long position,
            byte[] target,
            int offset,
            int length)
            throws IOException {
        try {
            BlockRead.run(connection, block, position, target, offset, length);
        } catch (IOException | RuntimeException e) {
            connection.close();
            throw e;
        }
        idleConnections.put(dataNode, connection);
    }

    private static String describe(Block block, InetSocketAddress dataNode) {
        return "block " + block.getId() + " on " + dataNode.getHostString() + ":" + dataNode.getPort();
    }
}
