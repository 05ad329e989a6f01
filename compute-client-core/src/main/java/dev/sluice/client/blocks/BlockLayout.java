package dev.sluice.client.blocks;

import static java.util.stream.Collectors.toList;

import dev.sluice.client.DeclinedException;
import dev.sluice.protocol.Block;
import dev.sluice.protocol.Limits;
import java.net.URI;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The blocks that an agent may need for one split: those in and around it, and the footer's. */
public final class BlockLayout {
    /** How far a unit may reach beyond the split that owns it. */
    private static final long MARGIN_BYTES = 1L << 30;

    private final List<FileBlock> blocks;

    private BlockLayout(List<FileBlock> blocks) {
        this.blocks = blocks;
    }

    public static BlockLayout locate(BlockSource source, URI file, long fileLength, long start, long end)
            throws DeclinedException {
        long footerStart = Math.max(0, fileLength - Limits.MAX_FOOTER_BYTES);
        boolean reachesFooter = end + MARGIN_BYTES >= footerStart;
        Map<Long, FileBlock> byOffset = new TreeMap<>();
        source.locate(
                        file,
                        fileLength,
                        Math.max(0, start - MARGIN_BYTES),
                        reachesFooter ? fileLength : end + MARGIN_BYTES)
                .forEach(block -> byOffset.put(block.offset(), block));
        if (!reachesFooter) {
            source.locate(file, fileLength, footerStart, fileLength)
                    .forEach(block -> byOffset.put(block.offset(), block));
        }
        return new BlockLayout(new ArrayList<>(byOffset.values()));
    }

    /**
     * The hosts with a replica of some of the range, those holding most of it first. Ties are broken by a hash of host
     * and block: the same range always goes to the same agent, and different ranges spread over all.
     */
    public List<String> agentHosts(long start, long end) {
        Map<String, Long> bytesByHost = new HashMap<>();
        long blockIds = 0;
        for (FileBlock block : blocks) {
            long overlap = Math.min(end, block.end()) - Math.max(start, block.offset());
            if (overlap > 0) {
                blockIds += block.id();
                block.agentHosts().forEach(host -> bytesByHost.merge(host, overlap, Long::sum));
            }
        }
        long seed = blockIds;
        return bytesByHost.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue(Comparator.reverseOrder())
                        .thenComparingLong(
                                entry -> mix(mix(seed) + entry.getKey().hashCode())))
                .map(Map.Entry::getKey)
                .collect(toList());
    }

    public List<Block> describeFor(String agentHost) {
        return blocks.stream().map(block -> block.describeFor(agentHost)).collect(toList());
    }

    /** Path, length and modification time can all survive an overwrite; block ids and generation stamps cannot. */
    public boolean isSameVersionAs(BlockLayout other) {
        return identities().equals(other.identities());
    }

    private List<Block> identities() {
        return blocks.stream().map(FileBlock::identity).collect(toList());
    }

    private static long mix(long value) {
        long mixed = value * 0x9E3779B97F4A7C15L;
        return (mixed ^ (mixed >>> 32)) * 0xBF58476D1CE4E5B9L;
    }
}
