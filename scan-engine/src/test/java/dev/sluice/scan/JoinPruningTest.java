package dev.sluice.scan;

import static dev.sluice.scan.Fixtures.ID;
import static dev.sluice.scan.JoinFixtures.filterOf;
import static dev.sluice.scan.JoinFixtures.joinOn;
import static dev.sluice.scan.JoinFixtures.scan;
import static dev.sluice.scan.TestFile.row;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import dev.sluice.protocol.Commit;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.JoinFilter;
import dev.sluice.protocol.Types;
import dev.sluice.scan.TestFile.Field;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.orc.CompressionKind;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What join filters keep from being read, and when they rest. */
class JoinPruningTest {
    private static final int UNIT_ROWS = 100_000;
    private static final Field EVEN = new Field("even", "optional int64 %s", Types.INT64);
    private static final List<List<Object>> TABLE = table();
    private static final byte[] PARQUET = TestFile.write(
            List.of(ID, EVEN),
            TABLE,
            options -> options.withRowGroupRowCountLimit(UNIT_ROWS)
                    .withDictionaryEncoding(false)
                    .withPageRowCountLimit(2_000)
                    .withBloomFilterEnabled("even", true)
                    .withBloomFilterNDV("even", UNIT_ROWS));
    private static final byte[] ORC = OrcTestFile.write(
            "struct<id:bigint,even:bigint>",
            TABLE,
            UNIT_ROWS,
            options -> options.compress(CompressionKind.NONE)
                    .rowIndexStride(2_000)
                    .bloomFilterColumns("even")
                    .bloomFilterFpp(0.00001));

    private static List<List<Object>> table() {
        Random random = new Random(1);
        return IntStream.range(0, 3 * UNIT_ROWS)
                .mapToObj(id -> row(id, random.nextLong() & -2))
                .toList();
    }

    static Stream<Named<byte[]>> files() {
        return Stream.of(Named.of("Parquet", PARQUET), Named.of("ORC", ORC));
    }

    @ParameterizedTest
    @MethodSource("files")
    void unitsAndPagesBetweenTheKeysAreSkippedButStillCountAsInput(byte[] file) {
        Fragment fragment = joinOn(ID, EVEN).build();
        ScanResult whole = scan(file, fragment);

        for (long last : new long[] {299_999, 1L << 40}) {
            ScanResult result = scan(file, fragment, filterOf(LongStream.of(5, 250_000, last, last + 1)));

            assertThat(result.served()).startsWith(even(5), even(250_000)).hasSize(last == 299_999 ? 3 : 2);
            assertThat(result.commits).extracting(Commit::getPruned).containsExactly(false, true, false);
            assertThat(result.bytesRead).isLessThan(inputBytes(whole).get(0));
            assertThat(inputBytes(result)).isEqualTo(inputBytes(whole));
            assertThat(result.commits)
                    .allMatch(commit -> commit.getRowsRejectedByJoinFilters() + commit.getRowsReturned() == UNIT_ROWS);
        }
    }

    @ParameterizedTest
    @MethodSource("files")
    void boundsAloneSkipPages(byte[] file) {
        Fragment fragment = joinOn(ID, EVEN).build();
        JoinFilter withheld = filterOf(LongStream.of(170_000, 170_009)).toBuilder()
                .setDigest(ByteString.EMPTY)
                .build();

        ScanResult result = scan(file, fragment, withheld);

        assertThat(result.served()).hasSize(10).startsWith(even(170_000));
        assertThat(result.commits).allMatch(commit -> commit.getJoinFiltersDropped() == 1);
        assertThat(result.bytesRead).isLessThan(inputBytes(result).get(1) / 2);
    }

    @ParameterizedTest
    @MethodSource("files")
    void theFilesBloomFiltersAnswerForAFewKeys(byte[] file) {
        long key = ((BigInteger) even(123_456).get(0)).longValue();

        ScanResult result = scan(file, joinOn(EVEN, ID).build(), filterOf(LongStream.of(key, 1)));

        assertThat(result.served()).containsExactly(row(123_456));
        assertThat(result.commits).extracting(Commit::getPruned).containsExactly(true, false, true);
    }

    @ParameterizedTest
    @MethodSource("files")
    void aWeakFilterRestsAndIsTriedAgain(byte[] file) {
        long[] keys = LongStream.range(0, UNIT_ROWS)
                .filter(id -> id < 30_000 ? id % 100 != 0 : id % 100 == 0)
                .toArray();

        ScanResult result = scan(file, joinOn(ID, ID).build(), filterOf(LongStream.of(keys)));

        List<Long> ids = result.served().stream()
                .map(row -> ((BigInteger) row.get(0)).longValue())
                .toList();
        assertThat(ids.stream().filter(id -> Arrays.binarySearch(keys, id) >= 0))
                .hasSize(keys.length);
        assertThat(ids).contains(20_000L).doesNotContain(100L, 50_001L, 90_001L);
        assertThat(result.commits).extracting(Commit::getJoinFiltersDropped).containsExactly(1, 0, 0);
    }

    private static List<Object> even(int id) {
        return TABLE.get(id).subList(1, 2);
    }

    private static List<Long> inputBytes(ScanResult result) {
        return result.commits.stream().map(Commit::getInputBytes).toList();
    }
}
