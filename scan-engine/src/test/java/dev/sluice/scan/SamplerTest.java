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
import dev.sluice.protocol.Sample;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.Values;
import dev.sluice.scan.TestFile.Field;
import dev.sluice.scan.memory.MemoryPool;
import dev.sluice.scan.sample.Deadline;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compares samples with the scans that they estimate. */
class SamplerTest {
    private static final Field SCORE = number("score");
    private static final Field NEAR_SCORE = number("near_score");
    private static final Field CUSTOMER = number("customer");
    private static final Field ORDER = number("order_key");
    private static final byte[] FILE = write();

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
                total(),
                groups("saturated groups", SCORE),
                groups("many groups", CUSTOMER),
                groups("clustered groups", ORDER));
    }

    @ParameterizedTest
    @MethodSource("fragments")
    void isWithinAFactorOfTwo(Fragment fragment) {
        ScanResult scan = ScanResult.of(FILE, fragment);
        double sent = (double) scan.batchBytes
                + scan.commits.stream().mapToInt(Commit::getSerializedSize).sum();
        double real = sent
                / (double)
                        scan.commits.stream().mapToLong(Commit::getInputBytes).sum();

        Sample sample = sample(fragment, 1);

        assertThat(sample.getOutputBytes() / sample.getInputBytes()).isBetween(real / 2, real * 2);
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

    /** The clock stands still, so any positive budget is endless. */
    private static Sample sample(Fragment fragment, long budgetNanos) {
        MemoryPool pool = new MemoryPool(256 << 20);
        Deadline deadline = new Deadline(() -> 0, budgetNanos * 1_000_000);
        Sample sample = Sampler.sample(
                ScanResult.request(FILE, fragment).build(), new ScanResult().source(FILE), pool, deadline);
        assertThat(pool.reserved()).isZero();
        return sample;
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

    private static byte[] write() {
        Random random = new Random(1);
        List<List<Object>> rows = IntStream.range(0, 240_000)
                .mapToObj(id -> {
                    int score = random.nextInt(1000);
                    String name = Long.toHexString(random.nextLong());
                    return TestFile.row(id, name, score, score + random.nextInt(3), random.nextInt(40_000), id / 4);
                })
                .toList();
        return TestFile.write(
                List.of(ID, NAME, SCORE, NEAR_SCORE, CUSTOMER, ORDER),
                rows,
                options -> options.withRowGroupRowCountLimit(120_000).withPageRowCountLimit(2_000));
    }
}
