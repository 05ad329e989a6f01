package dev.sluice.agent.blocks;

import static dev.sluice.scan.failure.RefusalException.checkRequest;

import dev.sluice.agent.hadoop.DataNodeClient;
import dev.sluice.agent.monitoring.Metrics;
import dev.sluice.protocol.Block;
import dev.sluice.protocol.DataFile;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Refusal;
import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.failure.RefusalException;
import dev.sluice.scan.format.ByteSource;
import java.net.InetSocketAddress;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A file as one request describes it: blocks, read with the caller's tokens from this DataNode or an allowed peer. */
public final class BlockFile implements ByteSource {
    private static final int MAX_REPLICAS_TRIED = 3;

    private final DataFile file;
    private final DataNodeClient client;
    private final InetSocketAddress ownDataNode;
    private final Peers peers;
    private final Metrics metrics;
    private final TreeMap<Long, Part> partsByOffset = new TreeMap<>();

    public BlockFile(
            DataFile file, DataNodeClient client, InetSocketAddress ownDataNode, Peers peers, Metrics metrics) {
        this.file = file;
        this.client = client;
        this.ownDataNode = ownDataNode;
        this.peers = peers;
        this.metrics = metrics;
        checkRequest(file.getTail().size() <= file.getLength(), "the tail is longer than the file");
        long end = 0;
        for (Block block : file.getBlocksList()) {
            checkRequest(
                    block.getOffset() >= end
                            && block.getLength() > 0
                            && block.getLength() <= file.getLength() - block.getOffset(),
                    "the blocks overlap or lie outside the file");
            end = block.getOffset() + block.getLength();
            partsByOffset.put(block.getOffset(), new Part(block));
        }
    }

    @Override
    public long length() {
        return file.getLength();
    }

    @Override
    public void read(long position, byte[] target, int offset, int length) {
        long end = position + length;
        if (!isWithinReach(position, end)) {
            throw new HandBackException(Reason.REMOTE_BLOCK, "a block is on DataNodes that are not peers");
        }
        for (Part part : overlapping(position, end)) {
            long from = Math.max(position, part.start());
            part.read(from, target, offset + (int) (from - position), (int) (Math.min(end, part.end()) - from));
        }
    }

    /** A supplied tail is the caller's own claim about its own file. It can mislead only that caller's request. */
    @Override
    public void readTail(byte[] target, int length) {
        int supplied = file.getTail().size();
        if (length <= supplied) {
            file.getTail().substring(supplied - length).copyTo(target, 0);
        } else if (isWithinReach(length() - length, length())) {
            read(length() - length, target, 0, length);
        } else {
            throw new RefusalException(Refusal.newBuilder()
                    .setReason(Reason.FOOTER_NEEDED)
                    .setDetail("the footer is on DataNodes that are not peers")
                    .setTailLength(length)
                    .build());
        }
    }

    /** Only a DataNode can check a token, so this reads one byte of each block that has not been read yet. */
    @Override
    public boolean authorize(long start, long end) {
        boolean checked = false;
        for (Part part : overlapping(start, end)) {
            if (!part.sources().isEmpty()) {
                if (!part.accepted) {
                    part.read(part.end() - 1, new byte[1], 0, 1);
                }
                checked = true;
            }
        }
        return checked;
    }

    private boolean isWithinReach(long start, long end) {
        long covered = start;
        for (Part part : overlapping(start, end)) {
            if (part.start() > covered || part.sources().isEmpty()) {
                return false;
            }
            covered = part.end();
        }
        return covered >= end;
    }

    private Collection<Part> overlapping(long start, long end) {
        if (start >= end) {
            return List.of();
        }
        Map.Entry<Long, Part> first = partsByOffset.floorEntry(start);
        long from = first != null && first.getValue().end() > start ? first.getKey() : start;
        return partsByOffset.subMap(from, end).values();
    }

    private final class Part {
        private final Block block;
        private @Nullable List<InetSocketAddress> sources;
        private boolean accepted;

        Part(Block block) {
            this.block = block;
        }

        long start() {
            return block.getOffset();
        }

        long end() {
            return block.getOffset() + block.getLength();
        }

        /** If the local replica fails, the client does better to call another agent than to have this one fetch. */
        List<InetSocketAddress> sources() {
            if (sources == null) {
                sources = block.getLocal()
                        ? List.of(ownDataNode)
                        : block.getPeersList().stream()
                                .map(peers::addressOf)
                                .filter(Objects::nonNull)
                                .limit(MAX_REPLICAS_TRIED)
                                .toList();
            }
            return sources;
        }

        void read(long position, byte[] target, int offset, int length) {
            List<InetSocketAddress> dataNodes = sources();
            for (int attempt = 0; ; attempt++) {
                try {
                    client.read(dataNodes.get(attempt), block, position - start(), target, offset, length);
                    metrics.countRead(length, block.getLocal());
                    accepted = true;
                    return;
                } catch (RefusalException e) {
                    if (e.refusal().getReason() == Reason.TOKEN_REJECTED || attempt == dataNodes.size() - 1) {
                        throw e;
                    }
                }
            }
        }
    }
}
