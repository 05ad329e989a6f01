package dev.sluice.bench.scan.measure;

import com.google.protobuf.ByteString;
import dev.sluice.protocol.AgentGrpc;
import dev.sluice.protocol.Block;
import dev.sluice.protocol.BlockToken;
import dev.sluice.protocol.DataFile;
import dev.sluice.protocol.FileFormat;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.ScanRequest;
import io.grpc.Channel;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.ExtendedBlock;
import org.apache.hadoop.hdfs.protocol.LocatedBlock;
import org.apache.hadoop.hdfs.protocol.LocatedBlocks;

/** An agent whose DataNode holds every block, with one request for each file, one after another. */
public final class RemoteScan implements Contender {
    private final Channel agent;
    private final Fragment fragment;
    private final List<ScanRequest> requests = new ArrayList<>();

    public RemoteScan(
            Channel agent, DistributedFileSystem hdfs, Fragment fragment, FileFormat format, List<String> paths)
            throws IOException {
        this.agent = agent;
        this.fragment = fragment;
        for (String path : paths) {
            LocatedBlocks blocks = hdfs.getClient().getLocatedBlocks(path, 0, Long.MAX_VALUE);
            DataFile.Builder file = DataFile.newBuilder().setFormat(format).setLength(blocks.getFileLength());
            blocks.getLocatedBlocks().forEach(block -> file.addBlocks(local(block)));
            requests.add(Served.request(fragment, file.build()));
        }
    }

    @Override
    public Result run() {
        Served served = new Served(fragment);
        requests.forEach(
                request -> AgentGrpc.newBlockingStub(agent).scan(request).forEachRemaining(served::add));
        return served;
    }

    private static Block local(LocatedBlock located) {
        var token = located.getBlockToken();
        ExtendedBlock block = located.getBlock();
        return Block.newBuilder()
                .setLocal(true)
                .setOffset(located.getStartOffset())
                .setLength(block.getNumBytes())
                .setId(block.getBlockId())
                .setPoolId(block.getBlockPoolId())
                .setGenerationStamp(block.getGenerationStamp())
                .setToken(BlockToken.newBuilder()
                        .setKind(token.getKind().toString())
                        .setIdentifier(ByteString.copyFrom(token.getIdentifier()))
                        .setPassword(ByteString.copyFrom(token.getPassword())))
                .build();
    }
}
