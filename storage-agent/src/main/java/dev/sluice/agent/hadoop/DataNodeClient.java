package dev.sluice.agent.hadoop;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.sluice.protocol.Block;
import dev.sluice.protocol.BlockToken;
import dev.sluice.protocol.Reason;
import dev.sluice.scan.failure.RefusalException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.NoRouteToHostException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.ChecksumException;
import org.apache.hadoop.hdfs.BlockReader;
import org.apache.hadoop.hdfs.DFSUtilClient;
import org.apache.hadoop.hdfs.PeerCache;
import org.apache.hadoop.hdfs.client.impl.BlockReaderRemote;
import org.apache.hadoop.hdfs.net.Peer;
import org.apache.hadoop.hdfs.protocol.DatanodeID;
import org.apache.hadoop.hdfs.protocol.ExtendedBlock;
import org.apache.hadoop.hdfs.security.token.block.BlockTokenIdentifier;
import org.apache.hadoop.hdfs.security.token.block.InvalidBlockTokenException;
import org.apache.hadoop.hdfs.server.datanode.CachingStrategy;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.token.Token;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads ranges of blocks over the data transfer protocol, with checksums. Every read presents the caller's token to
 * the DataNode, also on a reused connection, and is over before it returns, so no block stream waits for a client.
 * Hadoop's {@code BlockReaderFactory} is avoided because its short-circuit cache would skip that check.
 */
public final class DataNodeClient {
    private static final Logger LOG = LoggerFactory.getLogger(DataNodeClient.class);

    private static final int CONNECT_TIMEOUT_MILLIS = 1_000;
    private static final int OWN_READ_TIMEOUT_MILLIS = 10_000;
    /** Below the time after which clients give up on an agent whose workers stand still. */
    private static final int PEER_READ_TIMEOUT_MILLIS = 2_000;

    private static final Duration PEER_BACK_OFF = Duration.ofSeconds(30);
    private static final int IDLE_CONNECTIONS = 16;
    /** A DataNode closes an idle connection after four seconds by default. */
    private static final long IDLE_MILLIS = 3_000;

    private final Configuration configuration;
    private final PeerCache idleConnections = new PeerCache(IDLE_CONNECTIONS, IDLE_MILLIS);

    private final Cache<InetSocketAddress, Boolean> silentPeers = CacheBuilder.newBuilder()
            .expireAfterWrite(PEER_BACK_OFF.toMillis(), TimeUnit.MILLISECONDS)
            .build();

    public DataNodeClient(HadoopSite site) {
        configuration = site.configuration();
    }

    /** Whether the peer lately let a connection or a read time out, which holds a worker up each time. */
    public boolean isSilent(InetSocketAddress peer) {
        return silentPeers.getIfPresent(peer) != null;
    }

    /** Reads exactly these bytes, or throws a {@link RefusalException} that says why not. */
    public void read(InetSocketAddress dataNode, Block block, long position, byte[] target, int offset, int length) {
        String host = dataNode.getHostString();
        // The connection cache compares ids by address and UUID, and needs some UUID to do so.
        DatanodeID id = new DatanodeID(host, host, "unknown", dataNode.getPort(), 0, 0, 0);
        String what = "block " + block.getId() + " on " + id.getXferAddr();
        try {
            Peer idle = idleConnections.get(id, false);
            if (idle != null) {
                try {
                    read(idle, id, block, position, target, offset, length);
                    return;
                } catch (ChecksumException | InvalidBlockTokenException | SocketTimeoutException e) {
                    throw e;
                } catch (IOException e) {
                    LOG.debug("An idle connection to {} had gone stale", id.getXferAddr());
                }
            }
            read(connect(dataNode), id, block, position, target, offset, length);
        } catch (InvalidBlockTokenException e) {
            throw new RefusalException(Reason.TOKEN_REJECTED, "the token for " + what + " was rejected");
        } catch (ChecksumException e) {
            LOG.warn("Checksum mismatch in {}", what);
            throw new RefusalException(Reason.CHECKSUM_MISMATCH, what + " is damaged");
        } catch (IOException e) {
            if (e instanceof SocketTimeoutException || e instanceof NoRouteToHostException) {
                silentPeers.put(dataNode, true);
            }
            // Hadoop's messages repeat parts of the request, which may be any text.
            throw new RefusalException(
                    Reason.READ_FAILED,
                    "cannot read " + what + ": " + e.getClass().getSimpleName());
        }
    }

    private void read(
            Peer connection, DatanodeID dataNode, Block block, long position, byte[] target, int offset, int length)
            throws IOException {
        BlockReader reader;
        try {
            connection.setReadTimeout(block.getLocal() ? OWN_READ_TIMEOUT_MILLIS : PEER_READ_TIMEOUT_MILLIS);
            reader = BlockReaderRemote.newBlockReader(
                    "",
                    new ExtendedBlock(block.getPoolId(), block.getId(), block.getLength(), block.getGenerationStamp()),
                    token(block.getToken()),
                    position,
                    length,
                    /* verifyChecksum= */ true,
                    "sluice-agent",
                    connection,
                    dataNode,
                    idleConnections,
                    CachingStrategy.newDefaultStrategy(),
                    /* networkDistance= */ 0,
                    configuration);
        } catch (IOException | RuntimeException e) {
            connection.close();
            throw e;
        }
        // Closing keeps the connection for the next read only if this one ran to its end.
        try (reader) {
            reader.readFully(target, offset, length);
        }
    }

    private static Peer connect(InetSocketAddress dataNode) throws IOException {
        Socket socket = SocketChannel.open().socket();
        try {
            socket.connect(new InetSocketAddress(dataNode.getHostString(), dataNode.getPort()), CONNECT_TIMEOUT_MILLIS);
            Peer peer = DFSUtilClient.peerFromSocket(socket);
            peer.setWriteTimeout(PEER_READ_TIMEOUT_MILLIS);
            return peer;
        } catch (IOException e) {
            socket.close();
            throw e;
        }
    }

    private static Token<BlockTokenIdentifier> token(BlockToken token) {
        return new Token<>(
                token.getIdentifier().toByteArray(),
                token.getPassword().toByteArray(),
                new Text(token.getKind()),
                new Text(token.getService()));
    }
}
