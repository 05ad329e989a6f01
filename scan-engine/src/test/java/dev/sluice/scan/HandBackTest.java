package dev.sluice.scan;

import static dev.sluice.protocol.Expressions.call;
import static dev.sluice.protocol.Expressions.literal;
import static dev.sluice.scan.Fixtures.ID;
import static dev.sluice.scan.Fixtures.NAME;
import static dev.sluice.scan.TestFile.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.protocol.EarlyDates;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.FragmentBuilder;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.MeasureKind;
import dev.sluice.protocol.ReadOptions;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.Values;
import dev.sluice.scan.TestFile.Field;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.parquet.format.CompressionCodec;
import org.junit.jupiter.api.Test;

/** Values and files that go to the engine, and the ones just beside them that do not. */
class HandBackTest {
    private static final Field DAY = new Field("day", "optional int32 %s (DATE)", Types.DATE);
    private static final Field WIDE =
            new Field("wide", "optional fixed_len_byte_array(16) %s (DECIMAL(38,0))", Types.decimal(38, 0));

    @Test
    void aDoubtfulValueCountsOnlyIfASurvivingRowUsesIt() {
        Field divisor = new Field("divisor", "optional int64 %s", Types.INT64);
        Expression one = literal(Types.INT32, Values.ofInteger(1));

        checkOnlyWhenUsed(DAY, 0, -200_000, column -> column, Reason.CALENDAR_REBASE);
        checkOnlyWhenUsed(
                WIDE,
                1,
                BigInteger.TEN.pow(30),
                column -> call(Function.CAST_TRUNCATING, Types.INT64, column),
                Reason.WIDE_DECIMAL);
        checkOnlyWhenUsed(
                NAME,
                "a",
                "\u00ff",
                column -> call(Function.SUBSTRING_CLIPPED, Types.STRING, column, one, one),
                Reason.INVALID_UTF8);
        checkOnlyWhenUsed(
                divisor,
                1,
                0,
                column -> call(Function.REMAINDER, Types.INT64, column, column),
                Reason.DIVISION_BY_ZERO);
        checkOnlyWhenUsed(
                divisor,
                1,
                Long.MAX_VALUE,
                column -> call(Function.ADD, Types.INT64, column, column),
                Reason.ARITHMETIC_OVERFLOW);
    }

    /** Row 0 has the doubtful value and row 1 a null, in a dictionary page and in a plain one. */
    private static void checkOnlyWhenUsed(
            Field field, Object plain, Object doubtful, UnaryOperator<Expression> use, Reason reason) {
        List<List<Object>> rows = IntStream.range(0, 100)
                .mapToObj(id -> row(id, id == 0 ? doubtful : id == 1 ? null : plain))
                .toList();
        for (boolean dictionary : List.of(true, false)) {
            byte[] file =
                    TestFile.write(List.of(ID, field), rows, options -> options.withDictionaryEncoding(dictionary));
            FragmentBuilder builder = new FragmentBuilder();
            builder.project(use.apply(Fixtures.column(builder, field)));
            assertThat(ScanResult.of(file, builder.build()).handBacks).containsExactly(reason);

            builder.filter(Fixtures.compare(Fixtures.column(builder, ID), Function.GREATER, 0));
            assertThat(ScanResult.of(file, builder.build()).served()).hasSize(99);
        }
    }

    @Test
    void earlyDatesAreServedIfTheFooterNamesTheirCalendar() {
        Fragment fragment = Fixtures.selectWhere(DAY, Function.EQUAL, -200_000).toBuilder()
                .setReadOptions(ReadOptions.newBuilder().setEarlyDates(EarlyDates.EARLY_DATES_TRUST_FOOTER))
                .build();
        String version = "org.apache.spark.version";

        assertThat(ScanResult.of(dated(Map.of(version, "3.5.1"), -200_000), fragment)
                        .served())
                .containsExactly(row(-200_000));
        assertThat(ScanResult.of(dated(Map.of(), -200_000), fragment).handBacks)
                .containsExactly(Reason.CALENDAR_REBASE);
        // The bounds exclude the day, but this is its number in the hybrid calendar.
        for (Map<String, String> keys :
                List.of(Map.of(version, "2.4.8"), Map.of(version, "3.5.1", "org.apache.spark.legacyDateTime", ""))) {
            assertThat(ScanResult.of(dated(keys, -199_991), fragment).served()).containsExactly(row(-200_000));
            assertThat(ScanResult.of(dated(keys, -800_000), fragment).handBacks)
                    .containsExactly(Reason.CALENDAR_REBASE);
        }
    }

    @Test
    void aDictionaryWithADoubtfulEntryDoesNotRuleOutItsUnit() {
        List<List<Object>> rows = IntStream.range(0, 10_000)
                .mapToObj(id -> row(id < 9_999 ? 0 : -200_000))
                .toList();
        byte[] file = TestFile.write(List.of(DAY), rows, options -> options.withDictionaryEncoding(true));

        assertThat(ScanResult.of(file, Fixtures.selectWhere(DAY, Function.EQUAL, -199_991)).handBacks)
                .containsExactly(Reason.CALENDAR_REBASE);
    }

    private static byte[] dated(Map<String, String> footerKeys, int day) {
        return TestFile.write(List.of(DAY), List.of(row(day)), options -> options.withExtraMetaData(footerKeys));
    }

    @Test
    void aWideDecimalMustFitTheTypeItIsCastTo() {
        FragmentBuilder builder = new FragmentBuilder();
        Fragment cast = builder.project(call(Function.CAST, Types.decimal(25, 0), Fixtures.column(builder, WIDE)))
                .build();
        BigInteger limit = BigInteger.TEN.pow(25);
        BigInteger largest = limit.subtract(BigInteger.ONE);

        assertThat(ScanResult.of(Fixtures.oneColumn(WIDE, largest), cast).served())
                .containsExactly(row(largest));
        assertThat(ScanResult.of(Fixtures.oneColumn(WIDE, limit), cast).handBacks)
                .containsExactly(Reason.ARITHMETIC_OVERFLOW);
    }

    @Test
    void aHandBackDeepInDecimalArithmeticComesAtOnce() {
        FragmentBuilder builder = new FragmentBuilder();
        Expression sum = call(
                Function.CAST,
                WIDE.type(),
                call(Function.CAST_TRUNCATING, Types.INT64, Fixtures.column(builder, WIDE)));
        for (int depth = 0; depth < 60; depth++) {
            sum = call(Function.ADD, WIDE.type(), sum, literal(WIDE.type(), Values.ofInteger(1)));
        }

        assertThat(ScanResult.of(
                                Fixtures.oneColumn(WIDE, BigInteger.TEN.pow(30)),
                                builder.project(sum).build())
                        .handBacks)
                .containsExactly(Reason.WIDE_DECIMAL);
    }

    @Test
    void decimalSumsWidenAndIntegerSumsDoNot() {
        long large = Long.MAX_VALUE - 1;

        assertThat(sum(WIDE, WIDE.type(), large, large, large).served())
                .containsExactly(row(BigInteger.valueOf(large).multiply(BigInteger.valueOf(3))));
        assertThat(sum(WIDE, WIDE.type(), -large, -large, 5).served())
                .containsExactly(row(BigInteger.valueOf(-large).shiftLeft(1).add(BigInteger.valueOf(5))));
        assertThat(sum(WIDE, Types.decimal(2, 0), 99, 1).handBacks).containsExactly(Reason.ARITHMETIC_OVERFLOW);
        assertThat(sum(ID, Types.INT64, large, 1).served()).containsExactly(row(Long.MAX_VALUE));
        assertThat(sum(ID, Types.INT64, large, 2).handBacks).containsExactly(Reason.ARITHMETIC_OVERFLOW);
    }

    private static ScanResult sum(Field field, Type result, Object... values) {
        FragmentBuilder builder = new FragmentBuilder();
        builder.measure(MeasureKind.SUM, Fixtures.column(builder, field), result);
        return ScanResult.of(Fixtures.oneColumn(field, values), builder.build());
    }

    @Test
    void aColumnStoredAsAnotherTypeIsLeftToTheEngine() {
        for (String declaration : List.of(
                "optional int32 %s",
                "optional int64 %s (INTEGER(64,false))",
                "optional int64 %s (TIMESTAMP(MICROS,true))",
                "repeated int64 %s")) {
            byte[] file = Fixtures.oneColumn(new Field("id", declaration, Types.INT64), 1);
            assertThat(ScanResult.of(file, Fixtures.select(ID)).handBacks)
                    .as(declaration)
                    .containsExactly(Reason.SCHEMA_MISMATCH);
        }
    }

    @Test
    void namesMatchByTheEnginesCaseRule() {
        Field upper = new Field("ID", ID.declaration(), ID.type());
        Fragment sensitive = Fixtures.select(ID).toBuilder()
                .setReadOptions(ReadOptions.newBuilder().setCaseSensitive(true))
                .build();
        byte[] both = TestFile.write(List.of(upper, ID), List.of(row(1, 2)), options -> options);

        assertThat(ScanResult.of(Fixtures.oneColumn(upper, 1), Fixtures.select(ID))
                        .served())
                .containsExactly(row(1));
        assertThat(ScanResult.of(Fixtures.oneColumn(upper, 1), sensitive).served())
                .containsExactly(row((Object) null));
        assertThat(ScanResult.of(both, sensitive).served()).containsExactly(row(2));
        assertThat(ScanResult.of(both, Fixtures.select(ID)).handBacks).containsExactly(Reason.SCHEMA_MISMATCH);
    }

    @Test
    void aFooterThatClaimsTwoBillionColumnsAllocatesNothing() {
        // Version 1, then a list of 2^31 - 16 structs, in Thrift's compact protocol.
        byte[] file = HexFormat.of().parseHex("50415231" + "150219fcf0ffffff07" + "09000000" + "50415231");

        assertThat(ScanResult.of(file, Fixtures.select(ID)).handBacks).containsExactly(Reason.CORRUPT_FILE);
    }

    @Test
    void anUnknownCodecOrFormatIsNamed() {
        byte[] brotli = Fixtures.withFooter(
                Fixtures.oneColumn(ID, 1),
                footer -> footer.getRow_groups()
                        .get(0)
                        .getColumns()
                        .get(0)
                        .getMeta_data()
                        .setCodec(CompressionCodec.BROTLI));

        assertThat(ScanResult.of(brotli, Fixtures.select(ID)).handBacks).containsExactly(Reason.UNSUPPORTED_CODEC);
        assertThat(ScanResult.of(TestFile.bytes("id,name\n1,not parquet\n"), Fixtures.select(ID)).handBacks)
                .containsExactly(Reason.CORRUPT_FILE);
    }
}
