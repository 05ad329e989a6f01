package dev.sluice.client.blocks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.client.DeclinedException;
import dev.sluice.protocol.Block;
import dev.sluice.protocol.Replica;
import java.net.URI;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

final class BlockLayoutTest {
    private static final URI FILE = URI.create("hdfs://cluster/file");
    private static final long GIB = 1L << 30;

    @Test
    void coversTheSplitItsSurroundingsAndTheFooterOfAHugeFile() throws DeclinedException {
        BlockSource source = new ListedBlocks(GIB / 2, id -> List.of("a"));

        BlockLayout layout = BlockLayout.locate(source, FILE, 100 * GIB, 10 * GIB, 10 * GIB + GIB / 2);

        assertThat(layout.describeFor("a")).extracting(Block::getId).containsExactly(18L, 19L, 20L, 21L, 22L, 199L);
    }

    @Test
    void prefersTheHostWithMostOfTheSplitAndDescribesBlocksFromItsSide() throws DeclinedException {
        BlockSource source = new ListedBlocks(100, id -> List.of("host" + id, "host" + (id + 1)));

        BlockLayout layout = BlockLayout.locate(source, FILE, 300, 90, 200);

        assertThat(layout.agentHosts(90, 200)).containsExactly("host1", "host2", "host0");
        List<Block> blocks = layout.describeFor("host1");
        assertThat(blocks).extracting(Block::getLocal).containsExactly(true, true, false);
        assertThat(blocks.get(1).getPeersList())
                .extracting(Replica::getHostName)
                .containsExactly("host2");
    }

    @Test
    void spreadsTiesOverHostsWhateverOrderTheNameNodeGives() throws DeclinedException {
        BlockLayout one = BlockLayout.locate(new ListedBlocks(10, id -> List.of("a", "b", "c")), FILE, 300, 0, 300);
        BlockLayout other = BlockLayout.locate(new ListedBlocks(10, id -> List.of("c", "a", "b")), FILE, 300, 0, 300);

        Set<String> chosen = new HashSet<>();
        for (long start = 0; start < 300; start += 10) {
            assertThat(one.agentHosts(start, start + 10)).isEqualTo(other.agentHosts(start, start + 10));
            chosen.add(one.agentHosts(start, start + 10).get(0));
        }
        assertThat(chosen).hasSize(3);
        assertThat(one.isSameVersionAs(other)).isTrue();
    }
}
