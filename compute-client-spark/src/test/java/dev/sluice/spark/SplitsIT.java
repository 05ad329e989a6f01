package dev.sluice.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sluice.testing.tables.SharedTable;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;
import org.apache.spark.sql.internal.SQLConf$;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** However a file is cut, and whoever reads each piece, every row comes once and in its place. */
@ExtendWith(Testbed.Resolver.class)
final class SplitsIT {
    private static final String MAX_SPLIT = "spark.sql.files.maxPartitionBytes";
    private static final String ROWS = "SELECT id, note, wide FROM items WHERE quantity < 30";
    private static final String GROUPS = "SELECT category, count(*), sum(amount), avg(tiny) FROM items GROUP BY ALL";
    /** Divides by zero in every second row group of {@code items}, which Spark then reads. */
    private static final String ALTERNATING = "try_divide(7, (id - id % 1000) % 2000 + id % 1000) IS NOT NULL";

    private final Testbed testbed;
    private final Session session;

    SplitsIT(Testbed testbed) {
        this.testbed = testbed;
        session = testbed.session("spark.sql.files.minPartitionNum", "1");
    }

    @Test
    void givesEachRowGroupToOneSplitWhereverTheCutFalls() throws IOException {
        List<BlockMetaData> rowGroups = rowGroups(SharedTable.ITEMS);
        BlockMetaData third = rowGroups.get(2);
        ColumnChunkMetaData withDictionary = third.getColumns().stream()
                .filter(ColumnChunkMetaData::hasDictionaryPage)
                .findFirst()
                .orElseThrow();
        long midpoint = third.getStartingPos() + third.getCompressedSize() / 2;

        for (long cut : List.of(withDictionary.getDictionaryPageOffset() + 5, midpoint, midpoint + 1, 30_001L)) {
            session.spark().conf().set(MAX_SPLIT, cut);
            assertThat(session.compare(ROWS, true).assertServed().metric("unitsServed"))
                    .isEqualTo(rowGroups.size());
            assertThat(session.compare("SELECT id FROM items WHERE " + ALTERNATING, true)
                            .handedBack())
                    .containsExactly(entry("division_by_zero", rowGroups.size() / 2L));
        }
    }

    @Test
    void mixesServedAndHandedBackUnitsInFileOrder() throws IOException {
        long half = rowGroups(SharedTable.ITEMS).size() / 2;

        Run rows = session.compare("SELECT id, note FROM items WHERE " + ALTERNATING, true);
        Run groups =
                session.compare("SELECT flag, sum(wide), avg(big) FROM items WHERE " + ALTERNATING + " GROUP BY 1");

        for (Run run : List.of(rows, groups)) {
            assertThat(run.metric("unitsServed")).isEqualTo(half);
            assertThat(run.metric("unitsHandedBack")).isEqualTo(half);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id, note, monotonically_increasing_id(), rand(7) FROM mixed",
                "SELECT id FROM mixed TABLESAMPLE (30 PERCENT) REPEATABLE (7)",
                "SELECT hash(id), note FROM (SELECT * FROM mixed LIMIT 2500) WHERE hash(id) > 0",
                "SELECT id, explode(array(note, note)) FROM mixed",
                "SELECT /*+ BROADCAST(r) */ note, r.id FROM mixed LEFT JOIN range(90) r ON quantity = r.id % 30"
            })
    void operatorsAboveSeeOneStreamInOneGeneratedLoop(String sql) {
        session.spark()
                .sql("SELECT id, note, quantity FROM items WHERE " + ALTERNATING)
                .createOrReplaceTempView("mixed");
        for (String vectorized : List.of("true", "false")) {
            session.spark().conf().set("spark.sql.parquet.enableVectorizedReader", vectorized);
            Run run = session.compare(sql, true);
            assertThat(run.metric("unitsServed")).isPositive();
            assertThat(run.metric("unitsHandedBack")).isPositive();
            assertThat(run.plan().toString()).containsPattern("\\*\\(\\d+\\) SluiceScan");
        }
    }

    @Test
    void shufflesStocksOwnGroupsWhereRetriesAreCompared() {
        assumeTrue(SQLConf$.MODULE$.containsConfigKey(Testbed.REPEATABLE_SHUFFLES));
        session.spark().conf().set(Testbed.REPEATABLE_SHUFFLES, true);
        String from = " FROM items WHERE " + ALTERNATING;
        for (String query : List.of(
                "SELECT quantity % 5, sum(amount), avg(amount * amount), count(*) FILTER (WHERE flag)" + from
                        + " GROUP BY 1",
                "SELECT sum(id), count(DISTINCT category)" + from,
                "SELECT DISTINCT category" + from,
                "SELECT min(id), count(*)" + from)) {
            Run stock = session.runStock(query);
            Run run = session.run(query).assertSameAs(stock, false);
            assertThat(run.plan().toString()).contains("Pushed" + (query.contains("DISTINCT") ? "Keys" : "Aggregates"));
            assertThat(run.metric("unitsServed")).isPositive();
            assertThat(run.metric(ShuffleExchangeExec.class, "shuffleRecordsWritten"))
                    .isEqualTo(stock.metric(ShuffleExchangeExec.class, "shuffleRecordsWritten"));
        }
        assertThat(session.explain("SELECT avg(id)" + from)).contains("NotPushed(unsupported_aggregate)");
    }

    @Test
    void servedRowsMayHoldNullsThatOnlyAResidualConjunctRulesOut() {
        session.spark().conf().set("spark.sql.constraintPropagation.enabled", false);
        session.compare("SELECT id, note FROM items WHERE id < 500 AND md5(note) IS NOT NULL", true)
                .assertServed();
    }

    @Test
    void aggregatesOverManyAlternatingUnitsInOneTask() {
        session.spark()
                .range(0, 40_000, 1, 1)
                .write()
                .options(ScratchTable.rowGroupsOf(1000))
                .parquet("/splits/many");

        Run run = session.compare(
                "SELECT id % 7, count(*), sum(id) FROM parquet.`/splits/many` WHERE " + ALTERNATING + " GROUP BY 1");

        assertThat(run.metric("unitsServed")).isEqualTo(20);
        assertThat(run.metric("unitsHandedBack")).isEqualTo(20);
    }

    @Test
    void readsEverythingItselfWhenEveryUnitIsHandedBack() throws IOException {
        session.spark().conf().set("spark.sluice.buffer-size", "1");

        for (Run run : List.of(session.compare(ROWS, true), session.compare(GROUPS))) {
            assertThat(run.handedBack()).containsExactly(entry("output_too_large", (long)
                    rowGroups(SharedTable.ITEMS).size()));
            assertThat(run.metric("unitsServed")).isZero();
            assertThat(run.metric("bytesSaved")).isZero();
        }
    }

    @Test
    void autoLeavesSmallFilesAndUnselectiveUnitsToSpark() {
        Session auto = testbed.session("spark.sluice.mode", "auto");
        assertThat(auto.compare("SELECT id, pt_d FROM events WHERE bytes < 500", true)
                        .handedBack())
                .containsExactly(entry("small_file", 8L));
        auto.compare(GROUPS).assertServed();

        // An agent judges a unit only once it has sent a fair amount of it.
        auto.spark()
                .range(0, 200_000, 1, 1)
                .selectExpr("xxhash64(id) AS noise")
                .write()
                .parquet("/splits/noise");
        assertThat(auto.compare("SELECT max(hash(noise)) FROM parquet.`/splits/noise` WHERE noise <> 0")
                        .handedBack())
                .containsOnlyKeys("not_selective");
    }

    private List<BlockMetaData> rowGroups(SharedTable table) throws IOException {
        Configuration hadoop = session.spark().sparkContext().hadoopConfiguration();
        Path file = new Path(table.path(), "data.parquet");
        try (ParquetFileReader reader = ParquetFileReader.open(HadoopInputFile.fromPath(file, hadoop))) {
            return reader.getRowGroups();
        }
    }
}
