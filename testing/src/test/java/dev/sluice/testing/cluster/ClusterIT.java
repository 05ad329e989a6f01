package dev.sluice.testing.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.hdfs.Placement;
import dev.sluice.testing.tables.SharedTable;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.LocatedBlock;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.EncodingStats;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The shared cases prove little unless the cluster and its tables are as awkward as they claim to be. */
class ClusterIT {
    private static Cluster cluster;
    private static DistributedFileSystem hdfs;

    @BeforeAll
    static void start() throws IOException {
        cluster = Cluster.startWithSharedTables(java.nio.file.Path.of("target/cluster-it"));
        hdfs = Placement.connect(cluster.clientSettings());
    }

    @AfterAll
    static void stop() throws IOException {
        hdfs.close();
        cluster.close();
    }

    @Test
    void neighbouringBlocksLieOnDifferentDataNodesAndCarryTokens() throws IOException {
        List<LocatedBlock> blocks =
                hdfs.getClient().getLocatedBlocks(file(SharedTable.ITEMS), 0).getLocatedBlocks();
        assertThat(blocks).hasSizeGreaterThan(3);
        for (int index = 0; index < blocks.size(); index++) {
            assertThat(blocks.get(index).getLocations())
                    .extracting(node -> node.getXferAddr())
                    .containsExactly("127.0.0." + (index % 3 + 1) + ":" + cluster.transferPort());
            assertThat(blocks.get(index).getBlockToken().getPassword()).isNotEmpty();
        }
    }

    @Test
    void someRowGroupsStraddleBlocksAndSomeDoNot() throws IOException {
        assertThat(rowGroups(SharedTable.ITEMS))
                .extracting(group -> group.getStartingPos() / ClusterLayout.SMALL_BLOCK_SIZE
                        == (group.getStartingPos() + group.getCompressedSize()) / ClusterLayout.SMALL_BLOCK_SIZE)
                .contains(true, false);
    }

    @Test
    @SuppressWarnings("deprecation") // v1 pages still name their dictionary encoding PLAIN_DICTIONARY.
    void pagesHaveTheAdvertisedEncodings() throws IOException {
        assertThat(encodings(SharedTable.ITEMS, "code").getDataEncodings())
                .isEqualTo(Set.of(Encoding.PLAIN_DICTIONARY, Encoding.PLAIN));
        assertThat(encodings(SharedTable.ITEMS, "category").hasNonDictionaryEncodedPages())
                .isFalse();
        assertThat(encodings(SharedTable.ITEMS_PLAIN, "category").hasDictionaryPages())
                .isFalse();
        assertThat(encodings(SharedTable.ITEMS_V2, "category").usesV2Pages()).isTrue();
        assertThat(rowGroups(SharedTable.EARLY_DATES)).hasSize(2);
    }

    private static EncodingStats encodings(SharedTable table, String column) throws IOException {
        return rowGroups(table).get(1).getColumns().stream()
                .filter(chunk -> chunk.getPath().toDotString().equals(column))
                .findFirst()
                .orElseThrow()
                .getEncodingStats();
    }

    private static List<BlockMetaData> rowGroups(SharedTable table) throws IOException {
        try (var reader = ParquetFileReader.open(HadoopInputFile.fromPath(new Path(file(table)), hdfs.getConf()))) {
            return reader.getRowGroups();
        }
    }

    private static String file(SharedTable table) {
        return table.path() + "/data.parquet";
    }
}
