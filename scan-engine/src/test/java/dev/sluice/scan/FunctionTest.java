package dev.sluice.scan;

import static dev.sluice.protocol.Expressions.call;
import static dev.sluice.scan.Fixtures.NAME;
import static dev.sluice.scan.TestFile.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Expressions;
import dev.sluice.protocol.FragmentBuilder;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.Measure;
import dev.sluice.protocol.MeasureKind;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.Values;
import dev.sluice.scan.TestFile.Field;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The functions that {@link Reference} does not state. */
class FunctionTest {
    @ParameterizedTest
    @CsvSource({
        "START_OF_WEEK, 2023-01-01, 2022-12-26",
        "START_OF_MONTH, 2024-02-29, 2024-02-01",
        "START_OF_QUARTER, 1969-12-31, 1969-10-01",
        "START_OF_YEAR, 0001-07-04, 0001-01-01"
    })
    void datesGoFromTextAndBack(Function function, String date, String expected) {
        assertThat(apply(date, text -> cast(call(function, Types.DATE, cast(text, Types.DATE)), Types.STRING))
                        .served())
                .containsExactly(row(expected));
    }

    @Test
    void plainNumbersAreParsed() {
        assertThat(apply("-012", text -> cast(text, Types.INT8)).served()).containsExactly(row(-12));
        assertThat(apply("-12.5", text -> cast(text, Types.decimal(5, 2))).served())
                .containsExactly(row(-1250));
        assertThat(apply("0.1", text -> cast(text, Types.FLOAT64)).served()).containsExactly(row(0.1));
        assertThat(apply("128", text -> cast(text, Types.INT8)).handBacks).containsExactly(Reason.ARITHMETIC_OVERFLOW);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "-",
                " 12",
                "12 ",
                "+1",
                "42.9",
                "1.",
                "1e3",
                "5d",
                "99999999999999999999",
                "2020-02-30",
                "2020-7-9",
                "2020-07-09T1"
            })
    void otherTextIsLeftToTheEngine(String value) {
        assertThat(apply(value, text -> cast(text, Types.INT64)).handBacks).containsExactly(Reason.DOUBTFUL_ARGUMENT);
        assertThat(apply(value, text -> cast(text, Types.DATE)).handBacks).containsExactly(Reason.DOUBTFUL_ARGUMENT);
    }

    @Test
    void aRegularExpressionRunsOnlyWhileItIsCheap() {
        assertThat(apply("ac", text -> regex(text, "a(?!b)")).served()).containsExactly(row(1));
        assertThat(apply("ab", text -> regex(text, "a(?!b)")).served()).containsExactly(row(0));
        assertThat(apply("a".repeat(60), text -> regex(text, "(.*a){12}b")).handBacks)
                .containsExactly(Reason.DOUBTFUL_ARGUMENT);
        assertThat(apply("a".repeat(60), text -> regex(text, ".*a.*a.*a.*a.*a.*b")).handBacks)
                .containsExactly(Reason.DOUBTFUL_ARGUMENT);
    }

    @Test
    void momentsSkipNulls() {
        Field real = new Field("real", "optional double %s", Types.FLOAT64);
        FragmentBuilder builder = new FragmentBuilder();
        Expression column = Fixtures.column(builder, real);
        builder.measure(MeasureKind.MEAN, column, Types.FLOAT64);
        builder.measure(Measure.newBuilder()
                .setKind(MeasureKind.CO_MOMENT)
                .setArgument(column)
                .setSecondArgument(call(Function.NEGATE, Types.FLOAT64, column))
                .setType(Types.FLOAT64)
                .build());

        assertThat(ScanResult.of(Fixtures.oneColumn(real, 1.0, null, 3.0, 8.0), builder.build())
                        .served())
                .containsExactly(row(4.0, -26.0));
    }

    private static Expression cast(Expression value, Type type) {
        return call(Function.CAST, type, value);
    }

    private static Expression regex(Expression text, String pattern) {
        return call(
                Function.JAVA_REGEX_FIND,
                Types.BOOLEAN,
                text,
                Expressions.literal(Types.STRING, Values.ofText(TestFile.bytes(pattern))));
    }

    private static ScanResult apply(String value, UnaryOperator<Expression> function) {
        FragmentBuilder builder = new FragmentBuilder();
        builder.project(function.apply(Fixtures.column(builder, NAME)));
        return ScanResult.of(Fixtures.oneColumn(NAME, value), builder.build());
    }
}
