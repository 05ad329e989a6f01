package dev.sluice.scan;

import static dev.sluice.scan.Fixtures.ID;
import static dev.sluice.scan.JoinFixtures.filterOf;
import static dev.sluice.scan.JoinFixtures.joinOn;
import static dev.sluice.scan.JoinFixtures.scan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.google.protobuf.ByteString;
import com.google.protobuf.TextFormat;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.JoinFilter;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.ScanRequest;
import dev.sluice.protocol.Types;
import dev.sluice.scan.TestFile.Field;
import dev.sluice.scan.failure.RefusalException;
import java.util.Arrays;
import java.util.Collections;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Join filters that are malformed, or that cannot be used. */
class JoinRequestTest {
    private static final byte[] FILE = Fixtures.numbered(100, 100);
    private static final Fragment FRAGMENT = joinOn(ID, ID).build();
    private static final JoinFilter FILTER = filterOf(LongStream.of(3, 5));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "min { integer: 1 }",
                "min { integer: 2 } max { integer: 1 }",
                "min { text: 'a' } max { text: 'b' }",
                "digest: 'short'",
                "keys { }",
                "keys { kind: KEY_LIST keys: [2, 1] }",
                "keys { kind: KEY_BITMAP }",
                "keys { kind: KEY_BITMAP bits { word_count: 1 } }",
                "keys { kind: KEY_BITMAP bits { word_count: 2000000 gaps: '' } }",
                "keys { kind: KEY_BITMAP bits { word_count: 1 gaps: '@' } }",
                "keys { kind: KEY_BITMAP bits { word_count: 1 gaps: '\\200' } }",
                "keys { kind: BLOCK_BLOOM bits { word_count: 1 words: '1234567' } }",
                "keys { kind: SPARK_BLOOM_V2 hash_count: 65 bits { word_count: 1 gaps: '' } }"
            })
    void aMalformedFilterIsRefused(String filter) throws TextFormat.ParseException {
        assertRefused(FRAGMENT, TextFormat.parse(filter, JoinFilter.class));
    }

    @Test
    void filtersMustSuitTheirKeysAndTheLimits() {
        assertRefused(FRAGMENT, FILTER, FILTER);
        assertRefused(joinOn(new Field("price", "", Types.FLOAT64), ID).build());
        assertRefused(FRAGMENT, filterOf(LongStream.range(0, 100_000).map(key -> 3 * key)));
        assertRefused(FRAGMENT.toBuilder()
                .addAllJoinKeys(Collections.nCopies(16, FRAGMENT.getJoinKeys(0)))
                .build());
    }

    @Test
    void aSetThatFindsNoMemoryOrIsNotStoredLeavesItsBounds() {
        JoinFilter.Builder roomy = FILTER.toBuilder();
        roomy.getKeysBuilder().getBitsBuilder().setWordCount(1 << 20);
        JoinFilter.Builder unknown = FILTER.toBuilder().setDigest(ByteString.copyFrom(new byte[32]));

        for (JoinFilter.Builder filter : new JoinFilter.Builder[] {roomy, unknown}) {
            ScanRequest request =
                    ScanResult.request(FILE, FRAGMENT).addJoinFilters(filter).build();
            ScanResult result = ScanResult.of(FILE, request, 4 << 20);

            assertThat(result.served()).containsExactly(TestFile.row(3), TestFile.row(4), TestFile.row(5));
            assertThat(result.commits.get(0).getJoinFiltersDropped()).isOne();
        }
    }

    @Test
    void aDamagedKeyColumnIsHandedBackIfItIsAlsoReturned() {
        byte[] file = FILE.clone();
        Arrays.fill(file, 4, 12, (byte) 0xFF);

        assertThat(scan(file, FRAGMENT, FILTER).handBacks).containsExactly(Reason.CORRUPT_FILE);
    }

    private static void assertRefused(Fragment fragment, JoinFilter... filters) {
        assertThatExceptionOfType(RefusalException.class)
                .isThrownBy(() -> scan(FILE, fragment, filters))
                .matches(refused -> refused.refusal().getReason() == Reason.INVALID_REQUEST);
    }
}
