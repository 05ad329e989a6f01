package dev.sluice.scan;

import static dev.sluice.scan.OrcTestFile.withTail;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.protocol.Commit;
import dev.sluice.protocol.EarlyDates;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Expressions;
import dev.sluice.protocol.FragmentBuilder;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.Matching;
import dev.sluice.protocol.PathStep;
import dev.sluice.protocol.ReadOptions;
import dev.sluice.protocol.ReaderZone;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Shifts;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.Values;
import dev.sluice.protocol.Zones;
import dev.sluice.scan.failure.RefusalException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcProto;
import org.junit.jupiter.api.Test;

/** How columns are found and typed, and which files and values are handed back. */
class OrcSchemaTest {
    private static final ReadOptions DEFAULTS = ReadOptions.getDefaultInstance();
    private static final ReadOptions WIDENING =
            ReadOptions.newBuilder().setWidening(true).build();

    @Test
    void namesMatchAsTheOptionsSay() {
        byte[] file = OrcTestFile.write("struct<Id:int,a:int,A:int>", List.of(TestFile.row(1, 2, 3)));
        ReadOptions exact = ReadOptions.newBuilder().setCaseSensitive(true).build();

        assertThat(values(scan(file, "id", 9, Types.INT32, DEFAULTS))).isEqualTo(TestFile.row(1));
        assertThat(values(scan(file, "id", 0, Types.INT32, exact))).containsOnlyNulls();
        assertThat(values(scan(file, "A", 0, Types.INT32, exact))).isEqualTo(TestFile.row(3));
        assertThat(scan(file, "a", 1, Types.INT32, DEFAULTS).handBacks).containsExactly(Reason.SCHEMA_MISMATCH);
    }

    @Test
    void textWithoutAnyStoredByteCanBeCut() {
        FragmentBuilder builder = new FragmentBuilder();
        Expression one = Expressions.literal(Types.INT32, Values.ofInteger(1));
        builder.project(Expressions.call(
                Function.SUBSTRING_CLIPPED, Types.STRING, builder.column("c", Types.STRING), one, one));

        assertThat(values(OrcTestFile.scan(file("string", ""), builder.build())))
                .containsExactly("");
    }

    @Test
    void positionsCountInUnnamedFilesOrWhenForced() {
        List<List<Object>> rows = List.of(TestFile.row(1, 2));
        byte[] unnamed = OrcTestFile.write("struct<_col0:int,_col1:int>", rows);
        byte[] named = OrcTestFile.write("struct<x:int,y:int>", rows);
        ReadOptions ifUnnamed = ReadOptions.newBuilder()
                .setMatching(Matching.MATCHING_BY_POSITION_IF_UNNAMED)
                .build();
        ReadOptions always = ReadOptions.newBuilder()
                .setMatching(Matching.MATCHING_BY_POSITION)
                .build();

        assertThat(values(scan(unnamed, "x", 1, Types.INT32, ifUnnamed))).isEqualTo(TestFile.row(2));
        assertThat(values(scan(unnamed, "x", 2, Types.INT32, ifUnnamed))).containsOnlyNulls();
        assertThat(values(scan(unnamed, "x", 1, Types.INT32, DEFAULTS))).containsOnlyNulls();
        assertThat(values(scan(named, "x", 1, Types.INT32, ifUnnamed))).isEqualTo(TestFile.row(1));
        assertThat(values(scan(named, "x", 1, Types.INT32, always))).isEqualTo(TestFile.row(2));
        assertThat(scan(OrcTestFile.write("struct<_colour:int,_col1:int>", rows), "x", 1, Types.INT32, ifUnnamed)
                        .handBacks)
                .containsExactly(Reason.SCHEMA_MISMATCH);
    }

    @Test
    void numbersWidenOnlyWhenAllowed() {
        assertThat(values(scan(file("float", 0.1), "c", 0, Types.FLOAT64, WIDENING)))
                .containsExactly((double) 0.1f);
        assertThat(values(scan(file("tinyint", -7), "c", 0, Types.INT64, WIDENING)))
                .isEqualTo(TestFile.row(-7));
        assertThat(values(scan(file("decimal(5,2)", 250), "c", 0, Types.decimal(30, 2), WIDENING)))
                .isEqualTo(TestFile.row(250));
        for (ScanResult result : List.of(
                scan(file("int", 1), Types.INT64),
                scan(file("decimal(5,2)", 250), Types.decimal(6, 2)),
                scan(file("decimal(5,2)", 250), "c", 0, Types.decimal(9, 3), WIDENING),
                scan(file("bigint", 1), "c", 0, Types.INT32, WIDENING),
                scan(file("float", 0.1), Types.FLOAT64),
                scan(file("binary", "a"), Types.STRING),
                scan(file("array<int>", (Object) null), Types.INT32))) {
            assertThat(result.handBacks).containsExactly(Reason.SCHEMA_MISMATCH);
        }
    }

    @Test
    void valuesOutsideTheirTypeAreHandedBack() {
        BigInteger largest = BigInteger.TEN.pow(38).subtract(BigInteger.ONE);
        BigInteger word = BigInteger.ONE.shiftLeft(Long.SIZE);
        Object[] extremes = {largest, largest.negate(), word, word.negate(), Long.MIN_VALUE, Long.MAX_VALUE};

        assertThat(values(scan(file("decimal(38,0)", extremes), Types.decimal(38, 0))))
                .isEqualTo(TestFile.row(extremes));
        for (ScanResult result : List.of(
                scan(file("int", 1L << 31), Types.INT32),
                scan(file("decimal(25,2)", new BigDecimal("1.005")), Types.decimal(25, 2)),
                scan(file("decimal(5,2)", new BigDecimal("1000")), Types.decimal(5, 2)),
                scan(file("decimal(38,30)", new BigDecimal("123456789012345")), Types.decimal(38, 30)))) {
            assertThat(result.handBacks).containsExactly(Reason.SCHEMA_MISMATCH);
        }
    }

    @Test
    void charLosesItsPaddingAndVarcharKeepsItsSpaces() {
        String accented = Reference.utf8("\u00e9\u00e9\u00e9");
        Object[] stored = {"m", "m\t", "", "m ", accented, "m", "m", "m", "m", "m"};

        assertThat(values(scan(file("char(3)", stored), Types.STRING))).startsWith("m", "m\t", "", "m", accented);
        assertThat(values(scan(file("varchar(3)", stored), Types.STRING))).containsExactly(stored);
        byte[] overlong = withTail(
                file("varchar(3)", accented),
                tail -> tail.getFooterBuilder().getTypesBuilder(1).setMaximumLength(2));
        assertThat(values(scan(overlong, Types.STRING))).containsExactly(accented.substring(0, 4));
    }

    @Test
    void timestampsAreServedOnlyWhereNoZoneMatters() {
        Object[] times = {0, 1_420_070_400_000_001L, -1_000_500, -152_668_799_999_500L, -152_668_799_750_000L};

        assertThat(values(scan(file("timestamp", times), Types.LOCAL_TIMESTAMP)))
                .isEqualTo(TestFile.row(times));
        assertThat(values(scan(file("timestamp with local time zone", times), Types.TIMESTAMP)))
                .isEqualTo(TestFile.row(times));
        assertThat(scan(file("timestamp", times), Types.TIMESTAMP).handBacks).containsExactly(Reason.SCHEMA_MISMATCH);
        String bytes = new String(file("timestamp", times), StandardCharsets.ISO_8859_1);
        assertThat(scan(TestFile.bytes(bytes.replace("UTC", "CET")), Types.LOCAL_TIMESTAMP).handBacks)
                .containsExactly(Reason.CALENDAR_REBASE);
    }

    @Test
    void anotherZoneTakesTheEnginesOwnRules() {
        byte[] writtenInUtc = file("timestamp", 1_600_000_000_000_000L);
        ReaderZone tokyo = Zones.describe(TimeZone.getTimeZone("Asia/Tokyo"));
        ReaderZone utc = Zones.describe(TimeZone.getTimeZone("Etc/UTC"));
        ReaderZone.Builder withOtherRules = tokyo.toBuilder()
                .clearRulesFingerprints()
                .addRulesFingerprints(Zones.fingerprint("UTC"))
                .addRulesFingerprints(Zones.fingerprint("Asia/Tokyo") + 1);

        assertThat(values(scanIn(writtenInUtc, tokyo.toBuilder()))).isEqualTo(TestFile.row(1_599_967_600_000_000L));
        assertThat(scanIn(writtenInUtc, withOtherRules).handBacks).containsExactly(Reason.CALENDAR_REBASE);
        assertThat(values(scanIn(writtenInUtc, utc.toBuilder().clearRulesFingerprints())))
                .isEqualTo(TestFile.row(1_600_000_000_000_000L));
    }

    @Test
    void theDaysThatOnlyTheProlepticCalendarHasAreHandedBack() {
        ReadOptions options = ReadOptions.newBuilder()
                .setEarlyDates(EarlyDates.EARLY_DATES_ASSUME_HYBRID)
                .build();
        long last = LocalDate.of(1582, 10, 4).toEpochDay();
        for (long day = last; day <= last + 11; day++) {
            byte[] file = withTail(
                    file("date", day),
                    tail -> tail.getFooterBuilder().setCalendar(OrcProto.CalendarKind.PROLEPTIC_GREGORIAN));
            ScanResult result = scan(file, "c", 0, Types.DATE, options);
            if (day == last || day == last + 11) {
                assertThat(values(result)).isEqualTo(TestFile.row(day));
            } else {
                assertThat(result.handBacks).containsExactly(Reason.CALENDAR_REBASE);
            }
        }
    }

    @Test
    void aMalformedTableOfShiftsIsRefused() {
        byte[] file = file("timestamp", 0);
        for (Shifts.Builder table : List.of(
                Shifts.newBuilder(),
                Shifts.newBuilder().addStarts(0).addShifts(1),
                Shifts.newBuilder().addStarts(Long.MIN_VALUE).addShifts(0),
                Shifts.newBuilder().addStarts(2).addStarts(1).addShifts(0).addShifts(0))) {
            ReadOptions options = ReadOptions.newBuilder()
                    .setEarlyDates(EarlyDates.EARLY_DATES_ASSUME_HYBRID)
                    .setReaderZone(ReaderZone.newBuilder().setId("UTC"))
                    .putHybridTimestamps("UTC", table.build())
                    .build();
            assertThatThrownBy(() -> scan(file, "c", 0, Types.TIMESTAMP, options))
                    .isInstanceOf(RefusalException.class);
        }
    }

    @Test
    void aSmallFileIsReadOnce() {
        byte[] file = file("int", 1, 2, 3);

        assertThat(scan(file, Types.INT32).bytesRead).isEqualTo(file.length);
    }

    @Test
    void aBigintIsALocalTimestampOnlyIfMarkedAsOne() {
        byte[] plain = file("bigint", Long.MIN_VALUE + 1);
        byte[] marked = withTail(
                plain,
                tail -> tail.getFooterBuilder()
                        .getTypesBuilder(1)
                        .addAttributesBuilder()
                        .setKey("spark.sql.catalyst.type")
                        .setValue("timestamp_ntz"));

        assertThat(values(scan(marked, Types.LOCAL_TIMESTAMP))).isEqualTo(TestFile.row(Long.MIN_VALUE + 1));
        assertThat(scan(plain, Types.LOCAL_TIMESTAMP).handBacks).containsExactly(Reason.SCHEMA_MISMATCH);
    }

    @Test
    void earlyDatesAndTimesAreHandedBack() {
        long firstDay = LocalDate.of(1582, 10, 15).toEpochDay();

        assertThat(values(scan(file("date", firstDay), Types.DATE))).isEqualTo(TestFile.row(firstDay));
        assertThat(scan(file("date", firstDay - 1), Types.DATE).handBacks).containsExactly(Reason.CALENDAR_REBASE);
        assertThat(scan(file("timestamp", -3_000_000_000_000_000L), Types.LOCAL_TIMESTAMP).handBacks)
                .containsExactly(Reason.CALENDAR_REBASE);
    }

    @Test
    void emptyFilesHaveNoUnits() {
        for (byte[] file : List.of(new byte[0], file("int"), OrcTestFile.write("struct<>", List.of()))) {
            ScanResult result = scan(file, Types.INT32);
            assertThat(result.served()).isEmpty();
            assertThat(result.commits).extracting(Commit::getUnits).containsExactly(0);
        }
    }

    @Test
    void filesThatCannotBeReadSayWhy() {
        byte[] file = file("int", 1);
        Map<Reason, byte[]> files = Map.of(
                Reason.FILE_ENCRYPTED,
                        withTail(file, tail -> tail.getFooterBuilder().getEncryptionBuilder()),
                Reason.UNSUPPORTED_FORMAT,
                        withTail(file, tail -> tail.getPostscriptBuilder().setVersion(0, 7)),
                Reason.UNSUPPORTED_CODEC,
                        withTail(
                                file,
                                tail -> tail.getPostscriptBuilder().setCompression(OrcProto.CompressionKind.BROTLI)),
                Reason.CORRUPT_FILE,
                        withTail(
                                file,
                                tail -> tail.getFooterBuilder()
                                        .getStripesBuilder(0)
                                        .setNumberOfRows(1L << 60)));

        files.forEach((reason, bytes) ->
                assertThat(scan(bytes, Types.INT32).handBacks).containsExactly(reason));
        for (int length = 1; length < file.length; length++) {
            assertThat(scan(Arrays.copyOf(file, length), Types.INT32).handBacks).containsExactly(Reason.CORRUPT_FILE);
        }
    }

    private static byte[] file(String type, Object... values) {
        return OrcTestFile.write(
                "struct<c:" + type + ">",
                Arrays.stream(values).map(value -> TestFile.row(value)).toList(),
                Integer.MAX_VALUE,
                options -> options.compress(CompressionKind.NONE));
    }

    private static ScanResult scanIn(byte[] file, ReaderZone.Builder zone) {
        return scan(
                file,
                "c",
                0,
                Types.TIMESTAMP,
                ReadOptions.newBuilder().setReaderZone(zone).build());
    }

    private static ScanResult scan(byte[] file, Type type) {
        return scan(file, "c", 0, type, DEFAULTS);
    }

    private static ScanResult scan(byte[] file, String name, int position, Type type, ReadOptions options) {
        FragmentBuilder builder = new FragmentBuilder().readOptions(options);
        PathStep step =
                PathStep.newBuilder().setName(name).setPosition(position).build();
        return OrcTestFile.scan(
                file, builder.project(builder.column(List.of(step), type)).build());
    }

    private static List<Object> values(ScanResult result) {
        return result.served().stream().map(row -> row.get(0)).toList();
    }
}
