package dev.sluice.bench.measure;

import dev.sluice.bench.network.Network;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The shape of HDFS, and where the engine runs.
 *
 * @param workspace names the folder of kept data, so it differs wherever the blocks would
 * @param ownHost whether the engine is on the DataNodes' host, and not across a link
 */
public record Topology(String workspace, int dataNodes, boolean ownHost, Map<String, String> hdfsSettings) {
    public static final Topology SINGLE = new Topology("bench", 1, false, Map.of());

    /** Three DataNodes. Row groups, stripes and padding shrink with the block, so they lie as they do at full size. */
    public static Topology three(int blockMebibytes, int replication, boolean ownHost) {
        long block = (long) blockMebibytes << 20;
        Map<String, String> settings = Map.of(
                "dfs.blocksize", Long.toString(block),
                "dfs.replication", Integer.toString(replication),
                // A writer on a DataNode's host would otherwise put every first replica there.
                "dfs.namenode.block-placement-policy.default.prefer-local-node", "false",
                "parquet.block.size", Long.toString(block),
                "parquet.writer.max-padding", Long.toString(block / 16),
                "orc.block.size", Long.toString(block),
                "orc.stripe.size", Long.toString(block / 4));
        return new Topology("bench-three-" + blockMebibytes + "m-x" + replication, 3, ownHost, settings);
    }

    /** The DataNodes' addresses, in the subnet of the link. */
    public List<String> hosts() {
        return IntStream.range(0, dataNodes).mapToObj(Network::dataNodeAddress).toList();
    }
}
