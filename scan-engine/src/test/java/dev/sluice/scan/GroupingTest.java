package dev.sluice.scan;

import static dev.sluice.scan.Fixtures.ID;
import static dev.sluice.scan.Fixtures.NAME;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Expressions;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.FragmentBuilder;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.MeasureKind;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.Values;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Keys that make the aggregate change its way of grouping within a unit. Groups must be right, and sent only a few times. */
class GroupingTest {
    private static final int ROWS = 60_000;

    static Stream<Named<IntFunction<Long>>> keys() {
        return Stream.of(
                Named.of("ascending runs", row -> row / 3 * 1_000_003L),
                Named.of("ascending, then again", row -> row % 25_000 / 2L),
                Named.of("ascending, then null", row -> row < ROWS / 2 ? Long.valueOf(row / 4) : null),
                Named.of("a short range far from zero", row -> -7_000_000_000L + row * 7919L % 500),
                Named.of("a range that widens both ways", row -> (row * 7919L % 201 - 100) * (1 + row / 9_000)),
                Named.of("a short range with a late outlier", row -> row == 50_000 ? Long.MAX_VALUE : row * 7919L % 10),
                Named.of("null at first", row -> row < 5_000 || row % 5 == 0 ? null : Long.valueOf(row * 7919L % 9)),
                Named.of("both ends of the longs", row -> row % 2 == 0 ? Long.MAX_VALUE : Long.MIN_VALUE));
    }

    @ParameterizedTest
    @MethodSource("keys")
    void plainAndEncodedKeysGiveTheReferencesGroups(IntFunction<Long> key) {
        FragmentBuilder builder = new FragmentBuilder();
        Expression id = Fixtures.column(builder, ID);
        Expression name = Fixtures.column(builder, NAME);
        builder.groupBy(id).measure(MeasureKind.COUNT, null, Types.INT64);
        builder.measure(MeasureKind.MAX, name, Types.STRING);
        builder.measure(MeasureKind.SUM, Expressions.call(Function.LENGTH, Types.INT32, name), Types.INT64);

        check(builder.build(), key, false, 3);
        check(builder.build(), key, true, 3);
    }

    @Test
    void equalResultsOfAnExpressionOverADictionaryAreOneGroup() {
        FragmentBuilder builder = new FragmentBuilder();
        Fixtures.column(builder, ID);
        Expression one = Expressions.literal(Types.INT32, Values.ofInteger(1));
        builder.groupBy(
                Expressions.call(Function.SUBSTRING_CLIPPED, Types.STRING, Fixtures.column(builder, NAME), one, one));
        builder.measure(MeasureKind.COUNT, null, Types.INT64);

        check(builder.build(), row -> 0L, true, 1);
    }

    private static void check(Fragment fragment, IntFunction<Long> key, boolean dictionary, int rowsPerGroup) {
        List<List<Object>> rows = IntStream.range(0, ROWS)
                .mapToObj(row -> TestFile.row(key.apply(row), row % 11 == 0 ? null : "n" + row * 31 % 997))
                .toList();
        byte[] file = TestFile.write(List.of(ID, NAME), rows, options -> options.withDictionaryEncoding(dictionary));

        List<List<Object>> served = ScanResult.of(file, fragment).served();

        List<List<Object>> expected = FinalStep.apply(fragment, Reference.run(fragment, rows));
        assertThat(FinalStep.apply(fragment, served)).isEqualTo(expected);
        assertThat(served.size()).isLessThanOrEqualTo(rowsPerGroup * expected.size());
    }
}
