package dev.sluice.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.protocol.ByteRange;
import dev.sluice.protocol.Commit;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Expressions;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.FragmentBuilder;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.MeasureKind;
import dev.sluice.protocol.ReadOptions;
import dev.sluice.protocol.ScanRequest;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.Values;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.orc.CompressionKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What statistics, row indexes and bloom filters save, and when they are not believed. */
class OrcPruningTest {
    private static final int ROWS = 100_000;
    private static final List<List<Object>> TABLE = table();
    private static final byte[] FILE = write(CompressionKind.NONE);

    /** An ascending id, an even number and its text in no order, and a sparse flag. */
    private static List<List<Object>> table() {
        Random random = new Random(1);
        return IntStream.range(0, ROWS)
                .mapToObj(id -> {
                    long even = random.nextLong() & -2;
                    return TestFile.row(id, even, "text of " + even, id % 25_000 == 12_345 ? 1 : 0);
                })
                .toList();
    }

    private static byte[] write(CompressionKind codec) {
        return OrcTestFile.write(
                "struct<id:bigint,even:bigint,text:string,flag:bigint>",
                TABLE,
                ROWS / 2,
                options -> options.compress(codec)
                        .bufferSize(8 << 10)
                        .enforceBufferSize()
                        .rowIndexStride(2_000)
                        .bloomFilterColumns("even,text")
                        .bloomFilterFpp(0.0001));
    }

    @Test
    void statisticsRuleOutStripesAndRowGroups() {
        ScanResult result = OrcTestFile.scan(FILE, textWhere("id", 77_777).build());

        assertThat(result.served()).containsExactly(List.of(TABLE.get(77_777).get(2)));
        assertThat(result.commits).extracting(Commit::getPruned).containsExactly(true, false);
        assertThat(result.bytesRead).isLessThan(FILE.length / 20);
    }

    @ParameterizedTest
    @EnumSource(names = {"NONE", "ZSTD"})
    void chunksWithoutSurvivorsAreNotFetchedEvenWithoutStatistics(CompressionKind codec) {
        byte[] file = write(codec);
        Fragment sparse = textWhere("flag", 1)
                .readOptions(ReadOptions.newBuilder().setIgnoreStatistics(true).build())
                .build();
        ScanResult result = OrcTestFile.scan(file, sparse);

        assertThat(result.served())
                .hasSize(4)
                .endsWith(List.of(TABLE.get(87_345).get(2)));
        assertThat(result.bytesRead)
                .isLessThan(OrcTestFile.scan(file, textWhere("flag", 0).build()).bytesRead / 3);
    }

    @Test
    void bloomFiltersRuleOutAbsentValuesAndKeepPresentOnes() {
        assertThat(OrcTestFile.scan(FILE, textWhere("even", 12_345).build()).commits)
                .allMatch(Commit::getPruned);
        assertThat(OrcTestFile.scan(FILE, whereText("text of 12345")).commits).allMatch(Commit::getPruned);
        for (int row = 0; row < ROWS; row += 9_973) {
            List<Object> text = List.of(TABLE.get(row).get(2));
            long even = ((BigInteger) TABLE.get(row).get(1)).longValue();
            assertThat(OrcTestFile.scan(FILE, textWhere("even", even).build()).served())
                    .containsExactly(text);
            assertThat(OrcTestFile.scan(FILE, whereText((String) text.get(0))).served())
                    .containsExactly(text);
        }
    }

    @Test
    void countsAndExtremesComeFromStatistics() {
        FragmentBuilder builder = new FragmentBuilder();
        Expression even = builder.column("even", Types.INT64);
        builder.measure(MeasureKind.COUNT, even, Types.INT64);
        builder.measure(MeasureKind.MAX, builder.column("id", Types.INT64), Types.INT64);
        ScanResult result = OrcTestFile.scan(FILE, builder.build());

        assertThat(result.served()).containsExactly(TestFile.row(50_000, 49_999), TestFile.row(50_000, 99_999));
        assertThat(result.bytesRead).isLessThan(40_000);
    }

    @Test
    void nothingIsPrunedForDoubtfulWritersOrWhenStatisticsAreIgnored() {
        Fragment absent = textWhere("id", -1).build();
        Fragment ignoring = absent.toBuilder()
                .setReadOptions(ReadOptions.newBuilder().setIgnoreStatistics(true))
                .build();
        byte[] original =
                OrcTestFile.withTail(FILE, tail -> tail.getPostscriptBuilder().setWriterVersion(0));
        byte[] unknown =
                OrcTestFile.withTail(FILE, tail -> tail.getFooterBuilder().setWriter(99));
        byte[] cpp = OrcTestFile.withTail(FILE, tail -> tail.getFooterBuilder().setWriter(1));

        assertThat(OrcTestFile.scan(cpp, absent).commits).hasSize(2).allMatch(Commit::getPruned);
        for (ScanResult result : List.of(
                OrcTestFile.scan(FILE, ignoring),
                OrcTestFile.scan(original, absent),
                OrcTestFile.scan(unknown, absent),
                OrcTestFile.scan(cpp, textWhere("even", 12_345).build()))) {
            assertThat(result.served()).isEmpty();
            assertThat(result.commits).hasSize(2).noneMatch(Commit::getPruned);
        }
    }

    @Test
    void boundsOnTextThatIsNotUtf8OrIsTruncatedHideNoRow() {
        for (String value : List.of("\u0080", "\u00fe", "k".repeat(2_000))) {
            byte[] file = OrcTestFile.write("struct<text:string>", List.of(List.of(value)));
            assertThat(OrcTestFile.scan(file, whereText(value)).served()).containsExactly(List.of(value));
        }
    }

    @Test
    void aFieldOfANullStructIsNullThoughItsStatisticsKnowOfNone() {
        byte[] file = OrcTestFile.write(
                "struct<a:struct<b:int>>", List.of(List.of(TestFile.row(1)), TestFile.row((Object) null)));
        FragmentBuilder builder = new FragmentBuilder();
        Expression field = OrcTestFile.column(builder, Types.INT32, List.of("a", "b"));
        builder.filter(Expressions.call(Function.IS_NULL, Types.BOOLEAN, field));

        assertThat(OrcTestFile.scan(file, builder.build()).served()).hasSize(1);
    }

    @Test
    void splitsShareOutStripesByTheirStart() {
        FragmentBuilder count = new FragmentBuilder();
        count.measure(MeasureKind.COUNT, null, Types.INT64);
        // The first stripe starts behind the three bytes of the magic number.
        for (int cut : List.of(3, 4)) {
            ScanRequest request = OrcTestFile.request(FILE, count.build())
                    .setRange(ByteRange.newBuilder().setStart(cut).setEnd(FILE.length))
                    .build();
            assertThat(ScanResult.of(FILE, request, 1 << 20).served()).hasSize(cut == 3 ? 2 : 1);
        }
    }

    private static FragmentBuilder textWhere(String column, long value) {
        FragmentBuilder builder = new FragmentBuilder();
        return builder.filter(Fixtures.compare(builder.column(column, Types.INT64), Function.EQUAL, value))
                .project(builder.column("text", Types.STRING));
    }

    private static Fragment whereText(String value) {
        FragmentBuilder builder = new FragmentBuilder();
        Expression text = builder.column("text", Types.STRING);
        Expression literal = Expressions.literal(Types.STRING, Values.ofText(TestFile.bytes(value)));
        return builder.filter(Expressions.call(Function.EQUAL, Types.BOOLEAN, text, literal))
                .project(text)
                .build();
    }
}
