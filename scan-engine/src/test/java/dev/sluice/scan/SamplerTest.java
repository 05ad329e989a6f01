package dev.sluice.scan;

import static dev.sluice.scan.Fixtures.ID;
import static dev.sluice.scan.Fixtures.NAME;
import static dev.sluice.scan.Fixtures.column;
import static dev.sluice.scan.Fixtures.compare;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.protocol.Commit;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Expressions;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.FragmentBuilder;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.MeasureKind;
import dev.sluice.protocol.Overheads;
import dev.sluice.protocol.Sample;
import dev.sluice.protocol.ScanRequest;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.Values;
import dev.sluice.scan.TestFile.Field;
import dev.sluice.scan.format.ByteSource;
import dev.sluice.scan.memory.MemoryPool;
import dev.sluice.scan.sample.Deadline;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares samples with the scans that they estimate. */
class SamplerTest {
    private static final Field SCORE = number("score");
    private static final Field NEAR_SCORE = number("near_score");
    private static final Field CUSTOMER = number("customer");
    private static final Field ORDER = number("order_key");
    private static final Field CITY = new Field("city", "optional binary %s (STRING)", Types.STRING);
    private static final Field SKEWED = number("skewed");
    private static final List<List<Object>> ROWS = generate();
    private static final byte[] FILE = TestFile.write(
            List.of(ID, NAME, SCORE, NEAR_SCORE, CUSTOMER, ORDER, CITY, SKEWED),
            ROWS,
            options -> options.withRowGroupRowCountLimit(120_000).withPageRowCountLimit(2_000));
    private static final byte[] ORC_FILE = OrcTestFile.write(
            "struct<id:bigint,name:string,score:bigint,near_score:bigint,customer:bigint,order_key:bigint,"
                    + "city:string,skewed:bigint>",
            ROWS,
            120_000,
            options -> {});

    static Stream<Named<Fragment>> fragments() {
        return Stream.of(
                rows("every row", where -> {}),
                rows("one in a thousand", where -> where.filter(is(where, SCORE, Function.EQUAL, 7))),
                rows(
                        "correlated conjuncts",
                        where -> where.filter(is(where, SCORE, Function.LESS, 50))
                                .filter(is(where, NEAR_SCORE, Function.LESS, 50))),
                rows("LIKE", where -> where.filter(test(Function.LIKE, column(where, NAME), "%77%"))),
                rows("substr", where -> where.filter(test(Function.EQUAL, thirdLetter(where), "7"))),
                rows("a sorted prefix", where -> where.filter(is(where, ID, Function.LESS, 130_000))),
                rows(
                        "a narrow sorted range",
                        where -> where.filter(is(where, ID, Function.GREATER, 150_000))
                                .filter(is(where, ID, Function.LESS, 155_000))),
                rows(
                        "clustered where statistics cannot tell",
                        where -> where.filter(compare(
                                Expressions.call(Function.NEGATE, Types.INT64, column(where, ID)),
                                Function.GREATER,
                                -40_000))),
                rows("a limit", where -> where.limit(100)),
                only("an ascending key", ID, 200),
                only("a sparse ascending key", ID, 5),
                only("a few rows of dictionary text", CITY, 5),
                total(),
                groups("saturated groups", SCORE),
                groups("many groups", CUSTOMER),
                groups("clustered groups", ORDER),
                groups("unique groups", ID),
                groups("skewed groups", SKEWED),
                groups("groups of text", CITY),
                fewSurvivorsInManyGroups());
    }

    @ParameterizedTest
    @MethodSource("fragments")
    void isWithinAFactorOfTwo(Fragment fragment) {
        assertClose(sample(fragment, 1), ScanResult.of(FILE, fragment));
    }

    @ParameterizedTest
    @MethodSource("fragments")
    void isWithinAFactorOfTwoOnOrc(Fragment fragment) {
        assertClose(sampleOrc(ORC_FILE, fragment), OrcTestFile.scan(ORC_FILE, fragment));
    }

    static Stream<Named<Fragment>> evenFragments() {
        return Stream.of(
                only("an ascending key", ID, 200),
                only("dictionary text", CITY, 50),
                groups("saturated groups", SCORE),
                groups("many groups", CUSTOMER),
                groups("clustered groups", ORDER),
                groups("skewed groups", SKEWED));
    }

    @ParameterizedTest
    @MethodSource("evenFragments")
    void oneBatchIsEnoughForEvenData(Fragment fragment) {
        assertClose(sample(fragment, 0), ScanResult.of(FILE, fragment));
    }

    @Test
    void samplesOrcTimestamps() {
        Random random = new Random(2);
        long start = 1_600_000_000_000_000L;
        byte[] file = OrcTestFile.write(
                "struct<at:timestamp with local time zone>",
                IntStream.range(0, 60_000)
                        .mapToObj(row -> TestFile.row(start + random.nextInt(1_000_000) * 1_000L))
                        .toList());
        FragmentBuilder builder = new FragmentBuilder();
        Expression at = builder.column("at", Types.TIMESTAMP);
        Fragment fragment = builder.project(at)
                .filter(compare(at, Function.LESS, start + 100_000_000))
                .build();

        assertClose(sampleOrc(file, fragment), OrcTestFile.scan(file, fragment));
    }

    @Test
    void expectsTheRowOfAUniqueKeyOnceInTheTable() {
        String name = (String) ROWS.get(100_000).get(1);
        Fragment fragment = rows("one", where -> where.filter(test(Function.EQUAL, column(where, NAME), name)))
                .getPayload();
        ScanResult scan = ScanResult.of(FILE, fragment);

        Sample sample = sample(fragment, 1);

        assertThat(sample.getOncePerTableBytes()).isBetween(scan.batchBytes / 2.0, scan.batchBytes * 2.0);
        assertThat(sample.getOutputBytes()).isEqualTo(2.0 * Overheads.COMMIT_BYTES);
        assertThat(sample.getUneven()).isFalse();
    }

    @Test
    void readsLittleOfEvenData() {
        Fragment fragment = rows("half", where -> where.filter(is(where, SCORE, Function.LESS, 500)))
                .getPayload();
        ScanResult sampled = new ScanResult();

        sample(ScanResult.request(FILE, fragment), sampled.source(FILE), 1);

        assertThat(sampled.bytesRead).isLessThan(ScanResult.of(FILE, fragment).bytesRead / 5);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void whateverIsServedCanBeSampled(int seed) {
        Random random = new Random(seed);
        RandomTable table = new RandomTable(random, 7_000);
        byte[] file = table.write(Integer.MAX_VALUE);
        for (int round = 0; round < 60; round++) {
            RandomFragments fragments = new RandomFragments(random, table);
            Fragment fragment = round % 2 == 0 ? fragments.projection() : fragments.aggregation();
            if (ScanResult.of(file, fragment).handBacks.isEmpty()) {
                Sample sample = sample(ScanResult.request(file, fragment), new ScanResult().source(file), 1);
                assertThat(sample.getOutputBytes())
                        .as("%s", fragment)
                        .isPositive()
                        .isFinite();
            }
        }
    }

    @Test
    void findingNoSurvivorGivesASmallAndDoubtfulEstimate() {
        Sample sample = sample(
                rows("none", where -> where.filter(test(Function.LIKE, column(where, NAME), "%z%")))
                        .getPayload(),
                1);

        assertThat(sample.getOutputBytes() / sample.getInputBytes()).isStrictlyBetween(0.0, 0.001);
        assertThat(sample.getUneven()).isTrue();
    }

    @Test
    void withoutTimeOneBatchStillGivesAnAnswer() {
        Sample sample = sample(Fixtures.selectWhere(SCORE, Function.LESS, 500), 0);

        assertThat(sample.getOutputBytes() / sample.getInputBytes()).isBetween(0.25, 0.75);
        assertThat(sample.getUneven()).isTrue();
    }

    @Test
    void prunedUnitsAreNoInput() {
        assertThat(sample(Fixtures.selectWhere(ID, Function.LESS, 0), 1).getInputBytes())
                .isZero();
    }

    private static void assertClose(Sample sample, ScanResult scan) {
        assertThat(scan.handBacks).isEmpty();
        double sent = (double) scan.batchBytes
                + scan.commits.stream().mapToInt(Commit::getSerializedSize).sum();
        long read = scan.commits.stream().mapToLong(Commit::getInputBytes).sum();
        double real = sent / (double) read;
        assertThat(sample.getOutputBytes() / sample.getInputBytes()).isBetween(real / 2, real * 2);
    }

    private static Sample sample(Fragment fragment, long budgetMillis) {
        return sample(ScanResult.request(FILE, fragment), new ScanResult().source(FILE), budgetMillis);
    }

    private static Sample sampleOrc(byte[] file, Fragment fragment) {
        return sample(OrcTestFile.request(file, fragment), new ScanResult().source(file), 1);
    }

    /** The clock stands still, so any positive budget is endless. */
    private static Sample sample(ScanRequest.Builder request, ByteSource source, long budgetMillis) {
        MemoryPool pool = new MemoryPool(256 << 20);
        Sample sample = Sampler.sample(request.build(), source, pool, new Deadline(() -> 0, budgetMillis * 1_000_000));
        assertThat(pool.reserved()).isZero();
        return sample;
    }

    private static Named<Fragment> only(String name, Field field, int rowsInAThousand) {
        FragmentBuilder builder = new FragmentBuilder();
        builder.project(column(builder, field)).filter(is(builder, SCORE, Function.LESS, rowsInAThousand));
        return Named.of(name, builder.build());
    }

    private static Named<Fragment> fewSurvivorsInManyGroups() {
        FragmentBuilder builder = new FragmentBuilder();
        builder.filter(is(builder, SCORE, Function.LESS, 2))
                .groupBy(column(builder, CUSTOMER))
                .measure(MeasureKind.COUNT, null, Types.INT64);
        return Named.of("few survivors in many groups", builder.build());
    }

    private static Named<Fragment> rows(String name, Consumer<FragmentBuilder> where) {
        FragmentBuilder builder = new FragmentBuilder();
        where.accept(builder.project(column(builder, CUSTOMER)).project(column(builder, NAME)));
        return Named.of(name, builder.build());
    }

    private static Named<Fragment> groups(String name, Field key) {
        FragmentBuilder builder = new FragmentBuilder();
        builder.groupBy(column(builder, key)).measure(MeasureKind.SUM, column(builder, NEAR_SCORE), Types.INT64);
        return Named.of(name, builder.build());
    }

    private static Named<Fragment> total() {
        FragmentBuilder builder = new FragmentBuilder();
        builder.filter(is(builder, SCORE, Function.LESS, 20))
                .measure(MeasureKind.SUM, column(builder, ID), Types.INT64);
        return Named.of("one group", builder.build());
    }

    private static Expression is(FragmentBuilder builder, Field field, Function comparison, long value) {
        return compare(column(builder, field), comparison, value);
    }

    private static Expression test(Function function, Expression text, String literal) {
        return Expressions.call(
                function,
                Types.BOOLEAN,
                text,
                Expressions.literal(Types.STRING, Values.ofText(TestFile.bytes(literal))));
    }

    private static Expression thirdLetter(FragmentBuilder builder) {
        return Expressions.call(
                Function.SUBSTRING_CLIPPED,
                Types.STRING,
                column(builder, NAME),
                Expressions.literal(Types.INT32, Values.ofInteger(3)),
                Expressions.literal(Types.INT32, Values.ofInteger(1)));
    }

    private static Field number(String name) {
        return new Field(name, "optional int64 %s", Types.INT64);
    }

    private static List<List<Object>> generate() {
        Random random = new Random(1);
        List<String> cities = Stream.generate(() -> new UUID(random.nextLong(), random.nextLong()).toString())
                .limit(40)
                .toList();
        return IntStream.range(0, 240_000)
                .mapToObj(id -> {
                    int score = random.nextInt(1000);
                    return TestFile.row(
                            id,
                            Long.toHexString(random.nextLong()),
                            score,
                            score + random.nextInt(3),
                            random.nextInt(40_000),
                            id / 4,
                            cities.get(random.nextInt(cities.size())),
                            1000 * (long) (600 * Math.pow(random.nextDouble(), 4)));
                })
                .toList();
    }
}
