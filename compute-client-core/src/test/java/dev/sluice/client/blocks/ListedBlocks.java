package dev.sluice.client.blocks;

import dev.sluice.client.DeclinedException;
import dev.sluice.protocol.Reason;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongFunction;

/** Files of equal blocks. Each look-up issues new tokens, and a byte's value is its position. */
public final class ListedBlocks implements BlockSource {
    public final AtomicInteger lookups = new AtomicInteger();
    public volatile long generationStamp = 1;
    public volatile Reason declinedAs;

    private final long blockSize;
    private final LongFunction<List<String>> hostsOfBlock;

    public ListedBlocks(long blockSize, LongFunction<List<String>> hostsOfBlock) {
        this.blockSize = blockSize;
        this.hostsOfBlock = hostsOfBlock;
    }

    @Override
    public List<FileBlock> locate(URI file, long plannedLength, long start, long end) throws DeclinedException {
        byte[] password = {(byte) lookups.incrementAndGet()};
        if (declinedAs != null) {
            throw new DeclinedException(declinedAs);
        }
        List<FileBlock> blocks = new ArrayList<>();
        for (long id = start / blockSize; id * blockSize < end; id++) {
            long offset = id * blockSize;
            FileBlock block =
                    new FileBlock("pool", id, generationStamp, offset, Math.min(blockSize, plannedLength - offset));
            block.setToken(new byte[0], password, "kind", "");
            hostsOfBlock.apply(id).forEach(host -> block.addReplica(host, host, host, 9866));
            blocks.add(block);
        }
        return blocks;
    }

    @Override
    public byte[] read(URI file, long start, int length) {
        byte[] bytes = new byte[length];
        for (int i = 0; i < length; i++) {
            bytes[i] = (byte) (start + i);
        }
        return bytes;
    }
}
