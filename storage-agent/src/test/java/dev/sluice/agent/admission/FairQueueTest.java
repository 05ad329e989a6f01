package dev.sluice.agent.admission;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class FairQueueTest {
    private final FairQueue<String> queue = new FairQueue<>(2);

    @Test
    void aShortQueryWaitsForOneTurnOfALongOneWhoseScansKeepTheirOrder() {
        List.of("long 1", "long 2", "long 3").forEach(turn -> queue.addFirstTurn(1, turn));
        assertThat(queue.poll()).isEqualTo("long 1");
        queue.addFirstTurn(2, "short");
        queue.addNextTurn(1, "long 1");

        assertThat(drain()).containsExactly("short", "long 1", "long 2", "long 3");
        assertThat(queue.size()).isZero();
    }

    @Test
    void noScanBeginsWhileTooManyHave() {
        queue.addFirstTurn(1, "new");
        queue.addNextTurn(2, "a");
        queue.addNextTurn(3, "b");

        assertThat(drain()).containsExactly("a", "new", "b");
    }

    private List<String> drain() {
        return Stream.generate(queue::poll).takeWhile(Objects::nonNull).toList();
    }
}
