package dev.sluice.client.scan;

import static dev.sluice.client.scan.ScriptedAgent.batch;
import static dev.sluice.client.scan.ScriptedAgent.commit;
import static dev.sluice.client.scan.ScriptedAgent.handBack;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.protocol.Reason;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

final class PolledScanReaderTest extends ScriptedAgentsTest {
    @Test
    void givesEachSegmentInOrderAndCountsWhatItHolds() {
        first.answers(
                request -> List.of(batch("a"), batch("bc"), commit(0, 100), handBack(100, 300, Reason.WIDE_DECIMAL)));

        try (PolledScanReader reader = client.poll(scan(), "query", SPLIT, blocks)) {
            assertThat(describe(reader.next().join().orElseThrow())).isEqualTo("a");
            assertThat(reader.counters().bufferedBytes()).isEqualTo(2);
            assertThat(reader.next())
                    .isCompletedWithValueMatching(
                            segment -> describe(segment.orElseThrow()).equals("bc"));
            assertThat(describe(reader.next().join().orElseThrow())).isEqualTo("100-300 wide_decimal");
            assertThat(reader.next().join()).isEmpty();
            assertThat(reader.counters().bufferedBytes()).isZero();
        }
    }

    @Test
    void doesNotWaitForASilentAgentAndClosingEndsTheCall() {
        first.stallsAfter(batch("a"));
        PolledScanReader reader = client.poll(scan(), "query", SPLIT, blocks);

        CompletableFuture<?> next = reader.next();
        await().until(() -> reader.counters().bufferedBytes() == 1);
        assertThat(next).isNotDone();
        reader.close();

        await().until(() -> first.cancellations.get() == 1 && reader.counters().bufferedBytes() == 0);
    }
}
