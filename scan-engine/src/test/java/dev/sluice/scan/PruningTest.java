package dev.sluice.scan;

import static dev.sluice.scan.Fixtures.ID;
import static dev.sluice.scan.Fixtures.NAME;
import static dev.sluice.scan.TestFile.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.protocol.Commit;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Expressions;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.FragmentBuilder;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.MeasureKind;
import dev.sluice.protocol.ReadOptions;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.Values;
import dev.sluice.scan.TestFile.Field;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is not read, and when statistics are not believed. */
class PruningTest {
    @Test
    void unitsOutsideTheBoundsArePruned() {
        ScanResult result = ScanResult.of(Fixtures.numbered(30, 10), Fixtures.selectWhere(ID, Function.EQUAL, 10));

        assertThat(result.served()).containsExactly(row(10));
        assertThat(result.commits).extracting(Commit::getPruned).containsExactly(true, false, true);
    }

    @Test
    void statisticsCanBeSwitchedOff() {
        Fragment fragment = Fixtures.selectWhere(ID, Function.EQUAL, 10).toBuilder()
                .setReadOptions(ReadOptions.newBuilder().setIgnoreStatistics(true))
                .build();

        ScanResult result = ScanResult.of(Fixtures.numbered(30, 10), fragment);

        assertThat(result.served()).containsExactly(row(10));
        assertThat(result.commits).noneMatch(Commit::getPruned);
    }

    @Test
    void aConjunctThatHoldsForEveryRowReadsNoColumn() {
        byte[] file = Fixtures.numbered(100_000, 100_000);
        FragmentBuilder builder = new FragmentBuilder();
        builder.filter(Fixtures.compare(Fixtures.column(builder, ID), Function.GREATER_OR_EQUAL, 0));
        builder.measure(MeasureKind.COUNT, null, Types.INT64);

        ScanResult result = ScanResult.of(file, builder.build());

        assertThat(result.served()).containsExactly(row(100_000));
        assertThat(result.bytesRead).isLessThan(file.length / 10);
    }

    @Test
    void aPageWithoutSurvivorsIsNotDecompressed() {
        List<List<Object>> rows =
                IntStream.range(0, 3_000).mapToObj(id -> row(id, "name " + id)).toList();
        byte[] file = TestFile.write(
                List.of(ID, NAME),
                rows,
                options -> options.withCompressionCodec(CompressionCodecName.GZIP)
                        .withDictionaryEncoding(false)
                        .withPageRowCountLimit(1_000));
        int firstPage = (int) chunk(Fixtures.footer(file), 1).getData_page_offset();
        Arrays.fill(file, firstPage + 200, firstPage + 300, (byte) 0);
        FragmentBuilder builder = new FragmentBuilder();
        builder.filter(Fixtures.compare(Fixtures.column(builder, ID), Function.EQUAL, 1_500));
        builder.project(Fixtures.column(builder, NAME));

        assertThat(ScanResult.of(file, builder.build()).served()).containsExactly(row("name 1500"));
        assertThat(ScanResult.of(file, Fixtures.select(NAME)).handBacks).isNotEmpty();
    }

    @Test
    void thePageIndexKeepsOtherPagesFromBeingRead() {
        byte[] file = Fixtures.numbered(1_000_000, 1_000_000);

        ScanResult result = ScanResult.of(
                file,
                ScanResult.request(file, Fixtures.selectWhere(ID, Function.EQUAL, 777_777))
                        .build(),
                8 << 20);

        assertThat(result.served()).containsExactly(row(777_777));
        assertThat(result.bytesRead).isLessThan(file.length / 2);
    }

    @Test
    void aBloomFilterRulesOutAValueBetweenTheBounds() {
        List<List<Object>> rows = IntStream.range(0, 50_000)
                .mapToObj(id -> row(id * 7_919 % 50_000 * 2))
                .toList();
        byte[] file = TestFile.write(
                List.of(ID),
                rows,
                options -> options.withDictionaryEncoding(false).withBloomFilterNDV("id", 50_000));

        assertThat(ScanResult.of(file, Fixtures.selectWhere(ID, Function.EQUAL, 5_001)).commits)
                .allMatch(Commit::getPruned);
        assertThat(ScanResult.of(file, Fixtures.selectWhere(ID, Function.EQUAL, 5_002))
                        .served())
                .containsExactly(row(5_002));
    }

    @ParameterizedTest
    @CsvSource({"'ab', 2, false", "'ab', 4, false", "'abcd', 4, false", "'ab', 9, true", "'aa', 2, true", "'b', 9, true"
    })
    void theStartOfATextIsPrunedByTheBoundsOfTheWhole(String wanted, int length, boolean pruned) {
        List<List<Object>> rows = List.of(row("ab   z"), row("abcdef"));
        byte[] file = TestFile.write(
                List.of(NAME),
                rows,
                options -> options.withDictionaryEncoding(false).withBloomFilterNDV("name", 100));
        FragmentBuilder builder = new FragmentBuilder();
        Expression start = Expressions.call(
                Function.SUBSTRING_CLIPPED,
                Types.STRING,
                Fixtures.column(builder, NAME),
                Expressions.literal(Types.INT32, Values.ofInteger(1)),
                Expressions.literal(Types.INT32, Values.ofInteger(length)));
        Expression compared = length == 9 ? start : Expressions.call(Function.TRIM_RIGHT, Types.STRING, start);
        builder.project(compared)
                .filter(Expressions.call(
                        Function.EQUAL,
                        Types.BOOLEAN,
                        compared,
                        Expressions.literal(Types.STRING, Values.ofText(wanted.getBytes(UTF_8)))));

        ScanResult result = ScanResult.of(file, builder.build());

        assertThat(result.commits).extracting(Commit::getPruned).containsExactly(pruned);
        assertThat(result.served().isEmpty()).isEqualTo(pruned);
    }

    @Test
    void aDictionaryRulesOutAValueOnlyIfEveryPageUsesIt() {
        List<List<Object>> rows = IntStream.range(0, 400_000)
                .mapToObj(id -> row(id < 399_000 ? id * 7 % 1_000 * 2 : id))
                .toList();
        byte[] complete = TestFile.write(List.of(ID), rows, options -> options);
        byte[] outgrown = TestFile.write(List.of(ID), rows, options -> options.withDictionaryPageSize(9_000));

        ScanResult absent = ScanResult.of(
                complete,
                ScanResult.request(complete, Fixtures.selectWhere(ID, Function.EQUAL, 501))
                        .build(),
                2 << 20);

        assertThat(absent.served()).isEmpty();
        assertThat(absent.bytesRead).isLessThan(complete.length / 2);
        assertThat(ScanResult.of(outgrown, Fixtures.selectWhere(ID, Function.EQUAL, 399_999))
                        .served())
                .hasSize(1);
    }

    @Test
    void countsAndExtremesOfNumbersComeFromTheFooter() {
        byte[] file = Fixtures.numbered(100_000, 100_000);
        FragmentBuilder builder = new FragmentBuilder();
        builder.measure(MeasureKind.COUNT, Fixtures.column(builder, NAME), Types.INT64);
        builder.measure(MeasureKind.MAX, Fixtures.column(builder, ID), Types.INT64);

        ScanResult result = ScanResult.of(file, builder.build());

        assertThat(result.served()).containsExactly(row(100_000, 99_999));
        assertThat(result.bytesRead).isLessThan(file.length / 10);
    }

    @Test
    void aTruncatedBoundIsNeverAResult() {
        String name = "warehouse-0042".repeat(20);
        byte[] file =
                TestFile.write(List.of(NAME), List.of(row(name)), options -> options.withStatisticsTruncateLength(16));
        FragmentBuilder builder = new FragmentBuilder();
        builder.measure(MeasureKind.MAX, Fixtures.column(builder, NAME), Types.STRING);

        assertThat(ScanResult.of(file, builder.build()).served()).containsExactly(row(name));
    }

    @Test
    void boundsOfDoublesProveNothing() {
        Field real = new Field("real", "optional double %s", Types.FLOAT64);
        FragmentBuilder builder = new FragmentBuilder();
        Expression column = Fixtures.column(builder, real);
        builder.project(column)
                .filter(Expressions.call(
                        Function.GREATER,
                        Types.BOOLEAN,
                        column,
                        Expressions.literal(Types.FLOAT64, Values.ofFloating(9))));

        assertThat(ScanResult.of(Fixtures.oneColumn(real, 4.0, Double.NaN), builder.build())
                        .served())
                .containsExactly(row(Double.NaN));
    }

    @Test
    void theOlderBoundsOfTextAreNotUsed() {
        String accented = Reference.utf8("\u00e9");
        byte[] file = Fixtures.withFooter(
                Fixtures.oneColumn(NAME, "a", "b", accented),
                footer -> chunk(footer, 0)
                        .setStatistics(
                                new Statistics().setMin(TestFile.bytes("a")).setMax(TestFile.bytes("b"))));
        FragmentBuilder builder = new FragmentBuilder();
        Expression column = Fixtures.column(builder, NAME);
        Expression wanted = Expressions.literal(Types.STRING, Values.ofText(TestFile.bytes(accented)));
        builder.project(column).filter(Expressions.call(Function.EQUAL, Types.BOOLEAN, column, wanted));

        assertThat(ScanResult.of(file, builder.build()).served()).containsExactly(row(accented));
    }

    @Test
    void aNullCountThatIsMissingOrFromAnUnknownWriterIsNotUsed() {
        byte[] file = Fixtures.oneColumn(ID, null, 8);
        byte[] missing = Fixtures.withFooter(
                file, footer -> chunk(footer, 0).getStatistics().unsetNull_count());
        byte[] wrong = Fixtures.withFooter(file, footer -> {
            footer.setCreated_by("another writer");
            chunk(footer, 0).getStatistics().setNull_count(0);
        });
        FragmentBuilder builder = new FragmentBuilder();
        builder.filter(Expressions.call(Function.IS_NULL, Types.BOOLEAN, Fixtures.column(builder, ID)));

        for (byte[] variant : List.of(missing, wrong)) {
            assertThat(ScanResult.of(variant, builder.build()).served()).hasSize(1);
            assertThat(ScanResult.of(variant, Fixtures.selectWhere(ID, Function.EQUAL, 8))
                            .served())
                    .containsExactly(row(8));
        }
    }

    private static ColumnMetaData chunk(FileMetaData footer, int column) {
        return footer.getRow_groups().get(0).getColumns().get(column).getMeta_data();
    }
}
