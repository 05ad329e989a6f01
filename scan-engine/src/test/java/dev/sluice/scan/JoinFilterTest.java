package dev.sluice.scan;

import static dev.sluice.scan.Fixtures.ID;
import static dev.sluice.scan.Fixtures.NAME;
import static dev.sluice.scan.JoinFixtures.filterOf;
import static dev.sluice.scan.JoinFixtures.joinOn;
import static dev.sluice.scan.JoinFixtures.scan;
import static dev.sluice.scan.TestFile.row;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.protocol.Commit;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Expressions;
import dev.sluice.protocol.FragmentBuilder;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.JoinFilter;
import dev.sluice.protocol.MeasureKind;
import dev.sluice.protocol.SortKey;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.join.SparkBlooms;
import dev.sluice.protocol.join.XxHash64;
import dev.sluice.scan.TestFile.Field;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.util.sketch.BloomFilter;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Join filters keep every matching row, in both formats, encoded or plain, and beside the other operators. */
class JoinFilterTest {
    private static final int ROWS = 20_000;
    private static final Field PART = new Field("part", "optional int32 %s", Types.INT32);
    private static final Field SPREAD = new Field("spread", "optional int64 %s", Types.INT64);
    private static final List<Field> FIELDS = List.of(ID, PART, SPREAD, NAME);
    private static final List<List<Object>> TABLE = table();
    private static final List<Named<byte[]>> FILES = List.of(
            Named.of("Parquet dictionary", parquet(true)),
            Named.of("Parquet plain", parquet(false)),
            Named.of("ORC", OrcTestFile.write("struct<id:bigint,part:int,spread:bigint,name:string>", TABLE)));

    /** Some names are longer than a bound may be, and share all that it keeps. */
    private static List<List<Object>> table() {
        Random random = new Random(3);
        return IntStream.range(0, ROWS)
                .mapToObj(id -> {
                    int part = random.nextInt(1_000) - 300;
                    String name = "z\u00ff".repeat(Math.abs(part) % 3 * 20) + part;
                    return id % 11 == 0 ? row(id, null, null, null) : row(id, part, part * 0x1234567891L, name);
                })
                .toList();
    }

    private static byte[] parquet(boolean dictionary) {
        return TestFile.write(
                FIELDS,
                TABLE,
                options -> options.withDictionaryEncoding(dictionary).withRowGroupRowCountLimit(ROWS / 2));
    }

    static Stream<Named<byte[]>> files() {
        return FILES.stream();
    }

    @ParameterizedTest
    @MethodSource("files")
    void exactlyTheMatchingRowsSurvive(byte[] file) {
        for (int column = 0; column < FIELDS.size(); column++) {
            int key = column;
            Set<Object> keys = someValues(key);

            ScanResult result = scan(file, joinOn(FIELDS.get(key), ID).build(), filterOf(keys));

            assertThat(result.served()).isEqualTo(idsWhere(row -> keys.contains(row.get(key))));
            assertThat(result.commits.stream()
                            .mapToLong(Commit::getRowsRejectedByJoinFilters)
                            .sum())
                    .isEqualTo(ROWS - result.rows.size());
            assertThat(result.commits).allMatch(commit -> commit.getJoinFiltersDropped() == 0);
        }
    }

    @ParameterizedTest
    @MethodSource("files")
    void severalFiltersRunAmongTheConjuncts(byte[] file) {
        FragmentBuilder builder = joinOn(NAME, ID);
        Expression part = Fixtures.column(builder, PART);
        builder.joinFilter(Expressions.call(Function.CAST, Types.INT64, part));
        builder.filter(Fixtures.compare(Fixtures.column(builder, SPREAD), Function.GREATER, 0));
        Set<Object> names = someValues(3);

        ScanResult result = scan(file, builder.build(), filterOf(names), filterOf(LongStream.range(-100, 300)));

        assertThat(result.served())
                .isNotEmpty()
                .isEqualTo(idsWhere(row -> names.contains(row.get(3)) && part(row) > 0 && part(row) < 300));
    }

    @ParameterizedTest
    @MethodSource("files")
    void sparksBloomFilterKeepsNullsOnlyIfItHoldsTheSeed(byte[] file) throws IOException {
        Set<Object> names = someValues(3);
        BloomFilter bloom = BloomFilter.create(names.size(), 1e-9);
        names.forEach(name ->
                bloom.putLong(XxHash64.ofBytes(TestFile.bytes((String) name), 0, ((String) name).length(), 42)));

        assertThat(scan(file, joinOn(NAME, ID).build(), ofSpark(bloom)).served())
                .isEqualTo(idsWhere(row -> names.contains(row.get(3))));
        bloom.putLong(42);
        assertThat(scan(file, joinOn(NAME, ID).build(), ofSpark(bloom)).served())
                .isEqualTo(idsWhere(row -> row.get(3) == null || names.contains(row.get(3))));
        Field absent = new Field("absent", "", Types.STRING);
        assertThat(scan(file, joinOn(absent, ID).build(), ofSpark(bloom)).served())
                .hasSize(ROWS);
    }

    @ParameterizedTest
    @MethodSource("files")
    void aTopNCarriesTheKeyAndALimitCountsSurvivors(byte[] file) {
        FragmentBuilder builder = joinOn(PART, ID);
        builder.project(Fixtures.column(builder, PART)).limit(5);
        JoinFilter filter = filterOf(LongStream.of(7, 500));
        List<List<Object>> matching = TABLE.stream()
                .filter(row -> row.get(1) != null && (part(row) == 7 || part(row) == 500))
                .map(row -> row.subList(0, 2))
                .toList();

        assertThat(scan(file, builder.build(), filter).served()).isEqualTo(matching.subList(0, 5));
        builder.orderBy(SortKey.newBuilder().setDescending(true).build());
        assertThat(scan(file, builder.build(), filter).served())
                .isSubsetOf(matching)
                .containsAll(matching.subList(matching.size() - 5, matching.size()));
    }

    @ParameterizedTest
    @MethodSource("files")
    void aCountIsNotTakenFromStatistics(byte[] file) {
        FragmentBuilder builder = new FragmentBuilder();
        builder.joinFilter(Fixtures.column(builder, ID)).measure(MeasureKind.COUNT, null, Types.INT64);

        assertThat(scan(file, builder.build(), filterOf(LongStream.of(5, 6, 900)))
                        .served())
                .containsExactly(row(3));
    }

    @ParameterizedTest
    @MethodSource("files")
    void noKeyRejectsEverythingAndNoFilterNothing(byte[] file) {
        ScanResult empty = scan(file, joinOn(NAME, ID).build(), filterOf(List.of()));

        assertThat(empty.served()).isEmpty();
        assertThat(empty.commits).allMatch(Commit::getPruned);
        assertThat(scan(file, joinOn(NAME, ID).build()).served()).hasSize(ROWS);
    }

    @ParameterizedTest
    @MethodSource("files")
    void aKeyThatCannotBeComputedDropsTheFilter(byte[] file) {
        FragmentBuilder builder = new FragmentBuilder();
        builder.joinFilter(Expressions.call(Function.UPPER, Types.STRING, Fixtures.column(builder, NAME)));
        builder.project(Fixtures.column(builder, ID));

        ScanResult result = scan(file, builder.build(), filterOf(List.of("3")));

        assertThat(result.served()).hasSize(ROWS);
        assertThat(result.commits).allMatch(commit -> commit.getJoinFiltersDropped() == 1);
    }

    private static JoinFilter ofSpark(BloomFilter bloom) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bloom.writeTo(bytes);
        return SparkBlooms.read(Types.STRING, bytes.toByteArray(), 42).filter;
    }

    private static int part(List<Object> row) {
        return ((BigInteger) row.get(1)).intValue();
    }

    private static Set<Object> someValues(int column) {
        return IntStream.range(0, 60)
                .mapToObj(index -> TABLE.get(index * 331).get(column))
                .filter(Objects::nonNull)
                .collect(toSet());
    }

    private static List<List<Object>> idsWhere(Predicate<List<Object>> matches) {
        return TABLE.stream().filter(matches).map(row -> row.subList(0, 1)).toList();
    }
}
