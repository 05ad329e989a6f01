package dev.sluice.client.blocks;

import com.google.protobuf.ByteString;
import dev.sluice.protocol.Block;
import dev.sluice.protocol.BlockToken;
import dev.sluice.protocol.Replica;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** One block of a file, with its token and its replicas. A {@link BlockSource} fills it in before returning it. */
public final class FileBlock {
    private final Block.Builder block = Block.newBuilder();
    private final Map<String, Replica> replicasByAgentHost = new LinkedHashMap<>();

    public FileBlock(String poolId, long id, long generationStamp, long offset, long length) {
        block.setPoolId(poolId)
                .setId(id)
                .setGenerationStamp(generationStamp)
                .setOffset(offset)
                .setLength(length);
    }

    public void setToken(byte[] identifier, byte[] password, String kind, String service) {
        block.setToken(BlockToken.newBuilder()
                .setIdentifier(ByteString.copyFrom(identifier))
                .setPassword(ByteString.copyFrom(password))
                .setKind(kind)
                .setService(service));
    }

    /** The agent's host is whichever of the name and the address the engine would reach this DataNode by. */
    public void addReplica(String agentHost, String hostName, String ipAddress, int transferPort) {
        replicasByAgentHost.put(
                agentHost,
                Replica.newBuilder()
                        .setHostName(hostName)
                        .setIpAddress(ipAddress)
                        .setTransferPort(transferPort)
                        .build());
    }

    long id() {
        return block.getId();
    }

    long offset() {
        return block.getOffset();
    }

    long end() {
        return block.getOffset() + block.getLength();
    }

    Set<String> agentHosts() {
        return replicasByAgentHost.keySet();
    }

    /** What stays the same while the block's bytes do. Tokens and replicas come and go. */
    Block identity() {
        return block.clone().clearToken().build();
    }

    Block describeFor(String agentHost) {
        Block.Builder described = block.clone();
        replicasByAgentHost.forEach((host, replica) -> {
            if (host.equals(agentHost)) {
                described.setLocal(true);
            } else {
                described.addPeers(replica);
            }
        });
        return described.build();
    }
}
