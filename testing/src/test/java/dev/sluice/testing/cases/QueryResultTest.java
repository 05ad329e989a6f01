package dev.sluice.testing.cases;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class QueryResultTest {
    @Test
    void orderMattersOnlyWhenAsked() {
        QueryResult expected = column("a", null, "b");
        assertThat(column("b", "a", null).differenceFrom(expected, false)).isEmpty();
        assertThat(column("b", "a", null).differenceFrom(expected, true)).isPresent();
    }

    @Test
    void toleratesOnlyTheLastBitsOfDoubles() {
        assertThat(column(0.1 + 0.2, Double.NaN).differenceFrom(column(Double.NaN, 0.3), false))
                .isEmpty();
        assertThat(column(0.300000001).differenceFrom(column(0.3), false)).isPresent();
        assertThat(column(-0.0).differenceFrom(column(0.0), false)).isPresent();
        assertThat(column(Double.POSITIVE_INFINITY).differenceFrom(column(Double.MAX_VALUE), false))
                .isPresent();
    }

    @Test
    void noticesRepeatsScalesNullsBytesAndTypes() {
        assertThat(column(1, 1, 2).differenceFrom(column(1, 2, 2), false)).isPresent();
        assertThat(column(1).differenceFrom(column(1, 1), false)).isPresent();
        assertThat(column(new BigDecimal("1.0")).differenceFrom(column(new BigDecimal("1.00")), false))
                .isPresent();
        assertThat(column("null", 1).differenceFrom(column(null, 1), false)).isPresent();
        assertThat(column(new byte[] {1}, 1).differenceFrom(column(new byte[] {1}, 1), false))
                .isEmpty();
        assertThat(new QueryResult(List.of("other"), List.of()).differenceFrom(column(), false))
                .isPresent();
    }

    private static QueryResult column(Object... values) {
        return new QueryResult(
                List.of("any"),
                Arrays.stream(values).map(value -> Arrays.asList(value)).toList());
    }
}
