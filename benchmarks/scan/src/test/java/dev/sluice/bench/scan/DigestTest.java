package dev.sluice.bench.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.bench.scan.measure.Digest;
import dev.sluice.protocol.Aggregation;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.Measure;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

final class DigestTest {
    private static final Fragment ROWS = Fragment.getDefaultInstance();
    private static final Fragment ONE_MEASURE = Fragment.newBuilder()
            .setAggregation(Aggregation.newBuilder().addMeasures(Measure.getDefaultInstance()))
            .build();

    @Test
    void rowsMatchInAnyOrderButNotWithOneDoubledOrChanged() throws IOException {
        Digest digest = digest(ROWS, List.of("a", 1L), List.of("b", 2L));

        assertThat(digest.matches(digest(ROWS, List.of("b", 2L), List.of("a", 1L))))
                .isTrue();
        assertThat(digest.matches(digest(ROWS, List.of("a", 2L), List.of("b", 1L))))
                .isFalse();
        assertThat(digest.matches(digest(ROWS, List.of("a", 1L), List.of("b", 2L), List.of("b", 2L))))
                .isFalse();
    }

    @Test
    void partialGroupsMatchTheirTotalUnderTheSameKeyOnly() throws IOException {
        Digest whole = digest(ONE_MEASURE, List.of("a", 5L), List.of("b", 0.75));

        assertThat(whole.matches(
                        digest(ONE_MEASURE, List.of("a", 2L), List.of("b", 0.5), List.of("a", 3L), List.of("b", 0.25))))
                .isTrue();
        assertThat(whole.matches(digest(ONE_MEASURE, List.of("a", 2L), List.of("c", 3L), List.of("b", 0.75))))
                .isFalse();
        assertThat(whole.matches(digest(ONE_MEASURE, List.of("a", 5L), List.of("b", 0.76))))
                .isFalse();
    }

    private static Digest digest(Fragment fragment, List<?>... rows) throws IOException {
        return Digest.of(fragment, () -> List.of(rows)::forEach);
    }
}
