package dev.sluice.scan;

import static dev.sluice.scan.Fixtures.ID;
import static dev.sluice.scan.Fixtures.NAME;
import static dev.sluice.scan.TestFile.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.protocol.ByteRange;
import dev.sluice.protocol.Commit;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Expressions;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.FragmentBuilder;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.MeasureKind;
import dev.sluice.protocol.OutputBound;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.UnitAnchor;
import dev.sluice.protocol.Values;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.LocalInputFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which units a request covers, and the bounds on what it returns. */
class SplitTest {
    private static final long MEMORY = 256 << 20;

    @Test
    void midpointRuleMatchesParquetJavaAtEveryByte(@TempDir Path folder) throws IOException {
        byte[] file = Fixtures.numbered(30, 10);
        LocalInputFile input = new LocalInputFile(Files.write(folder.resolve("file"), file));
        for (int cut = 0; cut <= file.length; cut++) {
            try (ParquetFileReader reader = ParquetFileReader.open(
                    input,
                    ParquetReadOptions.builder(new PlainParquetConfiguration())
                            .withRange(0, cut)
                            .build())) {
                assertThat(rowsIn(file, UnitAnchor.MIDPOINT, 0, cut)).isEqualTo(reader.getRecordCount());
                assertThat(rowsIn(file, UnitAnchor.MIDPOINT, cut, file.length)).isEqualTo(30 - reader.getRecordCount());
            }
        }
    }

    @Test
    void aCutInsideADictionaryPageSeparatesTheOtherRules() {
        byte[] file = Fixtures.oneColumn(ID, 7, 7, 7, 7, 7, 7);
        ColumnMetaData chunk =
                Fixtures.footer(file).getRow_groups().get(0).getColumns().get(0).getMeta_data();
        long cut = chunk.getDictionary_page_offset() + 1;
        assertThat(cut).isBetween(5L, chunk.getData_page_offset() - 1);

        assertThat(rowsIn(file, UnitAnchor.CHUNK_START, 0, cut)).isEqualTo(6);
        assertThat(rowsIn(file, UnitAnchor.CHUNK_START, cut, file.length)).isZero();
        assertThat(rowsIn(file, UnitAnchor.FIRST_DATA_PAGE, 0, cut)).isZero();
        assertThat(rowsIn(file, UnitAnchor.FIRST_DATA_PAGE, cut, file.length)).isEqualTo(6);
    }

    @Test
    void aFileWithoutRowsIsOneEmptyCommit() {
        ScanResult result = ScanResult.of(Fixtures.oneColumn(ID), Fixtures.select(ID));

        assertThat(result.served()).isEmpty();
        assertThat(result.commits).extracting(Commit::getUnits).containsExactly(0);
    }

    @Test
    void theScanGoesOnAfterAHandBack() {
        FragmentBuilder builder = new FragmentBuilder();
        Expression distance = Expressions.call(Function.SUBTRACT, Types.INT64, Fixtures.column(builder, ID), number(3));
        builder.project(Expressions.call(Function.REMAINDER, Types.INT64, number(7), distance));

        ScanResult result = ScanResult.of(Fixtures.numbered(6, 2), builder.build());

        assertThat(result.handBacks).containsExactly(Reason.DIVISION_BY_ZERO);
        assertThat(result.rows).containsExactly(row(1), row(1), row(0), row(1));
    }

    @Test
    void aSatisfiedLimitCommitsTheRestOfTheSplit() {
        Fragment fragment = Fixtures.select(ID).toBuilder().setLimit(12).build();

        ScanResult result = ScanResult.of(Fixtures.numbered(50, 10), fragment);

        assertThat(result.served()).hasSize(12);
        assertThat(result.commits).extracting(Commit::getUnits).containsExactly(1, 4);
    }

    @Test
    void aUnitThatWillNotPayIsDeclinedEarly() {
        Random random = new Random(1);
        byte[] file = Fixtures.oneColumn(ID, random.longs(400_000).boxed().toArray());
        Map<Reason, OutputBound.Builder> bounds = Map.of(
                Reason.NOT_SELECTIVE, OutputBound.newBuilder().setMaxSelectivity(0.8),
                Reason.OUTPUT_TOO_LARGE, OutputBound.newBuilder().setMaxUnitBytes(file.length / 2));

        bounds.forEach((reason, bound) -> {
            ScanResult result = ScanResult.of(
                    file,
                    ScanResult.request(file, Fixtures.select(ID))
                            .setOutputBound(bound)
                            .build(),
                    MEMORY);
            assertThat(result.handBacks).containsExactly(reason);
            assertThat(result.batchBytes).isLessThan(file.length / 10);
        });
    }

    @Test
    void groupsAreFlushedWhenTheyOutgrowTheirMemory() {
        List<List<Object>> rows = IntStream.range(0, 120_000)
                .mapToObj(id -> row(id, "key" + id % 40_000))
                .toList();
        byte[] file = TestFile.write(List.of(ID, NAME), rows, options -> options);
        FragmentBuilder builder = new FragmentBuilder();
        builder.groupBy(Fixtures.column(builder, NAME))
                .measure(MeasureKind.SUM, Fixtures.column(builder, ID), Types.INT64);

        List<List<Object>> states = ScanResult.of(
                        file, ScanResult.request(file, builder.build()).build(), 16 << 20)
                .served();

        Map<Object, BigInteger> sums = new HashMap<>();
        states.forEach(state -> sums.merge(state.get(0), (BigInteger) state.get(1), BigInteger::add));
        assertThat(states).hasSizeGreaterThan(40_000);
        assertThat(sums).hasSize(40_000);
        IntStream.range(0, 40_000)
                .forEach(key -> assertThat(sums.get("key" + key)).isEqualTo(3L * key + 120_000));
    }

    @Test
    void aUnitThatDoesNotFitInMemoryIsHandedBack() {
        byte[] file = Fixtures.oneColumn(NAME, "x".repeat(3 << 20));

        ScanResult result = ScanResult.of(
                file, ScanResult.request(file, Fixtures.select(NAME)).build(), 2 << 20);

        assertThat(result.handBacks).containsExactly(Reason.AGENT_MEMORY);
    }

    private static Expression number(long value) {
        return Expressions.literal(Types.INT64, Values.ofInteger(value));
    }

    private static long rowsIn(byte[] file, UnitAnchor anchor, long start, long end) {
        ByteRange range = ByteRange.newBuilder().setStart(start).setEnd(end).build();
        return ScanResult.of(
                        file,
                        ScanResult.request(file, Fixtures.select(ID))
                                .setAnchor(anchor)
                                .setRange(range)
                                .build(),
                        MEMORY)
                .served()
                .size();
    }
}
