package dev.sluice.agent.blocks;

import static dev.sluice.scan.failure.RefusalException.checkRequest;

import dev.sluice.protocol.Block;
import dev.sluice.protocol.DataFile;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Refusal;
import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.failure.RefusalException;
import dev.sluice.scan.format.ByteSource;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** A file as one request describes it: blocks, read with the caller's tokens from this DataNode or an allowed peer. */
public final class BlockFile implements ByteSource {
    private final DataFile file;
    private final DataNodes dataNodes;
    private final TreeMap<Long, Block> blocksByOffset = new TreeMap<>();
    /** The offsets of the blocks whose tokens a DataNode has accepted. */
    private final Set<Long> accepted = ConcurrentHashMap.newKeySet();

    public BlockFile(DataFile file, DataNodes dataNodes) {
        this.file = file;
        this.dataNodes = dataNodes;
        checkRequest(file.getTail().size() <= file.getLength(), "the tail is longer than the file");
        long end = 0;
        for (Block block : file.getBlocksList()) {
            checkRequest(
                    block.getOffset() >= end
                            && block.getLength() > 0
                            && block.getLength() <= file.getLength() - block.getOffset(),
                    "the blocks overlap or lie outside the file");
            end = endOf(block);
            blocksByOffset.put(block.getOffset(), block);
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
        for (Block block : overlapping(position, end)) {
            long from = Math.max(position, block.getOffset());
            dataNodes.read(block, from - block.getOffset(), target, offset + (int) (from - position), (int)
                    (Math.min(end, endOf(block)) - from));
            accepted.add(block.getOffset());
        }
    }

    @Override
    public CompletableFuture<?> readInBackground(long position, byte[] target, int length) {
        return dataNodes.inBackground(() -> read(position, target, 0, length));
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
        for (Block block : overlapping(start, end)) {
            if (!accepted.contains(block.getOffset()) && dataNodes.canReach(block)) {
                read(endOf(block) - 1, new byte[1], 0, 1);
            }
            checked |= accepted.contains(block.getOffset());
        }
        return checked;
    }

    private boolean isWithinReach(long start, long end) {
        long covered = start;
        for (Block block : overlapping(start, end)) {
            if (block.getOffset() > covered || !dataNodes.canReach(block)) {
                return false;
            }
            covered = endOf(block);
        }
        return covered >= end;
    }

    private Collection<Block> overlapping(long start, long end) {
        if (start >= end) {
            return List.of();
        }
        Map.Entry<Long, Block> first = blocksByOffset.floorEntry(start);
        long from = first != null && endOf(first.getValue()) > start ? first.getKey() : start;
        return blocksByOffset.subMap(from, end).values();
    }

    private static long endOf(Block block) {
        return block.getOffset() + block.getLength();
    }
}
