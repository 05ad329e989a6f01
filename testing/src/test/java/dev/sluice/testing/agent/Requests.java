package dev.sluice.testing.agent;

import com.google.protobuf.ByteString;
import dev.sluice.protocol.Block;
import dev.sluice.protocol.BlockToken;
import dev.sluice.protocol.ByteRange;
import dev.sluice.protocol.DataFile;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Expressions;
import dev.sluice.protocol.Features;
import dev.sluice.protocol.FileFormat;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.FragmentBuilder;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.MeasureKind;
import dev.sluice.protocol.Replica;
import dev.sluice.protocol.ScanRequest;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.UnitAnchor;
import dev.sluice.protocol.Values;
import dev.sluice.testing.cluster.Agent;
import java.io.IOException;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.DatanodeInfo;
import org.apache.hadoop.hdfs.protocol.LocatedBlock;
import org.apache.hadoop.hdfs.protocol.LocatedBlocks;

/** Honest requests on the table {@code items}, made without the client library, for tests to alter. */
final class Requests {
    private Requests() {}

    static Fragment idsBelow(long bound) {
        FragmentBuilder fragment = new FragmentBuilder();
        Expression id = fragment.column("id", Types.INT64);
        Expression literal = Expressions.literal(Types.INT64, Values.ofInteger(bound));
        return fragment.filter(Expressions.call(Function.LESS, Types.BOOLEAN, id, literal))
                .project(id)
                .build();
    }

    static Fragment countRows() {
        FragmentBuilder fragment = new FragmentBuilder();
        fragment.measure(MeasureKind.COUNT, null, Types.INT64);
        return fragment.build();
    }

    /** Columns from far apart in a row group, so that reading it crosses any block boundary between them. */
    static Fragment idsWithText(int copies) {
        FragmentBuilder fragment = new FragmentBuilder();
        fragment.project(fragment.column("id", Types.INT64));
        for (int copy = 0; copy < copies; copy++) {
            fragment.project(fragment.column("note", Types.STRING)).project(fragment.column("code", Types.STRING));
        }
        return fragment.build();
    }

    static ScanRequest.Builder wholeFile(DistributedFileSystem hdfs, String path, Agent agent, Fragment fragment)
            throws IOException {
        LocatedBlocks located = hdfs.getClient().getLocatedBlocks(path, 0, Long.MAX_VALUE);
        DataFile.Builder file =
                DataFile.newBuilder().setFormat(FileFormat.PARQUET).setLength(located.getFileLength());
        located.getLocatedBlocks().forEach(block -> file.addBlocks(describe(block, agent)));
        return ScanRequest.newBuilder()
                .addAllRequiredFeatures(Features.requiredBy(fragment, FileFormat.PARQUET, UnitAnchor.MIDPOINT))
                .setFragment(fragment)
                .setFile(file)
                .setRange(ByteRange.newBuilder().setEnd(located.getFileLength()))
                .setAnchor(UnitAnchor.MIDPOINT);
    }

    static Replica replica(String host, int port) {
        return Replica.newBuilder()
                .setHostName(host)
                .setIpAddress(host)
                .setTransferPort(port)
                .build();
    }

    private static Block describe(LocatedBlock located, Agent agent) {
        var token = located.getBlockToken();
        Block.Builder block = Block.newBuilder()
                .setPoolId(located.getBlock().getBlockPoolId())
                .setId(located.getBlock().getBlockId())
                .setGenerationStamp(located.getBlock().getGenerationStamp())
                .setOffset(located.getStartOffset())
                .setLength(located.getBlockSize())
                .setToken(BlockToken.newBuilder()
                        .setIdentifier(ByteString.copyFrom(token.getIdentifier()))
                        .setPassword(ByteString.copyFrom(token.getPassword()))
                        .setKind(token.getKind().toString())
                        .setService(token.getService().toString()));
        for (DatanodeInfo node : located.getLocations()) {
            if (node.getIpAddr().equals(agent.host())) {
                block.setLocal(true);
            } else {
                block.addPeers(replica(node.getIpAddr(), node.getXferPort()));
            }
        }
        return block.build();
    }
}
