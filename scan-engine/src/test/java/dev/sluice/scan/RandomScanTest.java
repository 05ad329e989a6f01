package dev.sluice.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.Reason;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded files from parquet-java and seeded fragments, against {@link Reference}. -Dsluice.seeds=N runs more. */
class RandomScanTest {
    private static final List<Reason> BY_VALUE =
            List.of(Reason.DOUBTFUL_ARGUMENT, Reason.ARITHMETIC_OVERFLOW, Reason.DIVISION_BY_ZERO, Reason.WIDE_DECIMAL);

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("sluice.seeds", 25));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void readsEveryColumnOfEveryUnit(int seed) {
        Random random = new Random(seed);
        RandomTable table = new RandomTable(random, 1 + random.nextInt(9_000));
        byte[] file = table.write(table.pick(List.of(900, 5_000)));

        assertThat(ScanResult.of(file, new RandomFragments(random, table).everyColumn(0))
                        .served())
                .isEqualTo(table.rows);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void answersAsTheProtocolDefines(int seed) {
        Random random = new Random(1_000_000 + seed);
        RandomTable table = new RandomTable(random, 1 + random.nextInt(7_000));
        byte[] file = table.write(Integer.MAX_VALUE);
        int served = 0;
        for (int round = 0; round < 12; round++) {
            served += check(file, table, new RandomFragments(random, table).everyColumn(1 + round % 2));
            served += check(file, table, new RandomFragments(random, table).projection());
            served += check(file, table, new RandomFragments(random, table).aggregation());
            served += check(file, table, new RandomFragments(random, table).topN());
        }
        assertThat(served).as("fragments served, of 48").isGreaterThan(16);
    }

    /** A served unit must be right, and so cannot be one for which the reference fails. */
    private static int check(byte[] file, RandomTable table, Fragment fragment) {
        ScanResult result = ScanResult.of(file, fragment);
        if (!result.handBacks.isEmpty()) {
            assertThat(result.handBacks).as("%s", fragment).isSubsetOf(BY_VALUE);
            return 0;
        }
        List<List<Object>> expected = FinalStep.apply(fragment, Reference.run(fragment, table.rows));
        List<List<Object>> actual = FinalStep.apply(fragment, result.rows);
        assertThat(actual.size()).as("%s", fragment).isEqualTo(expected.size());
        for (int row = 0; row < expected.size(); row++) {
            if (!actual.get(row).equals(expected.get(row))) {
                assertThat(actual.get(row)).as("row %d of %s", row, fragment).isEqualTo(expected.get(row));
            }
        }
        return 1;
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void damagedFilesAreNeverAnInternalError(int seed) {
        Random random = new Random(2_000_000 + seed);
        RandomTable table = new RandomTable(random, 300);
        byte[] file = table.write(200);
        for (int round = 0; round < 120; round++) {
            byte[] damaged = file.clone();
            for (int hits = 1 + random.nextInt(3); hits > 0; hits--) {
                damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
            }
            Fragment fragment = new RandomFragments(random, table).everyColumn(round % 2);
            assertThat(ScanResult.of(damaged, fragment).handBacks).doesNotContain(Reason.INTERNAL_ERROR);
        }
    }
}
