package dev.sluice.agent.hadoop;

import dev.sluice.protocol.Block;
import dev.sluice.protocol.BlockToken;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import org.apache.hadoop.hdfs.protocol.ExtendedBlock;
import org.apache.hadoop.hdfs.protocol.datatransfer.DataTransferProtoUtil;
import org.apache.hadoop.hdfs.protocol.datatransfer.Sender;
import org.apache.hadoop.hdfs.protocol.proto.DataTransferProtos.BlockOpResponseProto;
import org.apache.hadoop.hdfs.protocol.proto.DataTransferProtos.ClientReadStatusProto;
import org.apache.hadoop.hdfs.protocol.proto.DataTransferProtos.Status;
import org.apache.hadoop.hdfs.protocolPB.PBHelperClient;
import org.apache.hadoop.hdfs.security.token.block.BlockTokenIdentifier;
import org.apache.hadoop.hdfs.server.datanode.CachingStrategy;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.token.Token;
import org.apache.hadoop.util.DataChecksum;

/** One exchange of the data transfer protocol: the request with the caller's token, its answer, and the receipt. */
final class BlockRead {
    private static final int OWN_TIMEOUT_MILLIS = 10_000;
    /** Below the time after which clients give up on an agent whose workers stand still. */
    private static final int PEER_TIMEOUT_MILLIS = 2_000;

    private static final ClientReadStatusProto RECEIPT =
            ClientReadStatusProto.newBuilder().setStatus(Status.CHECKSUM_OK).build();

    private BlockRead() {}

    /** The connection can serve another read only if this one returns normally. */
    static void run(Connection connection, Block block, long position, byte[] target, int offset, int length)
            throws IOException {
        ByteArrayOutputStream message = new ByteArrayOutputStream();
        new Sender(new DataOutputStream(message))
                .readBlock(
                        new ExtendedBlock(
                                block.getPoolId(), block.getId(), block.getLength(), block.getGenerationStamp()),
                        token(block.getToken()),
                        "sluice-agent",
                        position,
                        length,
                        /* sendChecksum= */ true,
                        CachingStrategy.newDefaultStrategy());
        connection.send(message.toByteArray());

        DataInputStream reply = new DataInputStream(
                new ReplyStream(connection, block.getLocal() ? OWN_TIMEOUT_MILLIS : PEER_TIMEOUT_MILLIS));
        BlockOpResponseProto response = BlockOpResponseProto.parseFrom(PBHelperClient.vintPrefixed(reply));
        DataTransferProtoUtil.checkBlockOpStatus(response, "");
        DataChecksum checksum =
                DataTransferProtoUtil.fromProto(response.getReadOpChecksumInfo().getChecksum());
        if (checksum == null) {
            throw new IOException("the answer names no usable checksum");
        }
        new Packets(reply, checksum).read(position, target, offset, length);

        message.reset();
        RECEIPT.writeDelimitedTo(message);
        connection.send(message.toByteArray());
    }

    private static Token<BlockTokenIdentifier> token(BlockToken token) {
        return new Token<>(
                token.getIdentifier().toByteArray(),
                token.getPassword().toByteArray(),
                new Text(token.getKind()),
                new Text(token.getService()));
    }
}
