package dev.sluice.client.scan;

import static dev.sluice.client.scan.ScriptedAgent.batch;
import static dev.sluice.client.scan.ScriptedAgent.commit;
import static dev.sluice.client.scan.ScriptedAgent.handBack;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.entry;
import static org.awaitility.Awaitility.await;

import dev.sluice.protocol.Reason;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Reading ahead: its window, its memory, and its end. */
final class PrefetchTest extends ScriptedAgentsTest {
    private static final Split[] TEN_SPLITS = IntStream.range(0, 10)
            .mapToObj(i -> split(100L * i, 100L * i + 100))
            .toArray(Split[]::new);

    @Test
    void startsAFewSplitsAheadAndReturnsThemInOrder() throws Exception {
        first.answers(ScriptedAgentsTest::serve);
        second.answers(ScriptedAgentsTest::serve);

        try (ScanReader reader = open(TEN_SPLITS)) {
            await().until(() -> first.requests.size() + second.requests.size() >= 5);
            assertThat(blocks.lookups).hasValue(5);

            assertThat(drain(reader)).hasSize(20).startsWith("0a", "0b", "100a").endsWith("900b");
            assertThat(reader.counters().unitsServed()).isEqualTo(10);
            assertThat(reader.counters().inputBytes()).isEqualTo(1000);
            assertThat(reader.counters().savedBytes())
                    .isEqualTo(1000 - reader.counters().receivedBytes());
        }
        assertThat(first.cancellations).hasValue(0);
    }

    @Test
    void startsNothingAheadOfTheFirstSplitUnderALimit() throws Exception {
        fragment.limit(1);
        first.answers(ScriptedAgentsTest::serve);

        try (ScanReader reader = open(SPLIT, split(300, 600))) {
            assertThat(describe(reader.next())).isEqualTo("0a");
            assertThat(blocks.lookups).hasValue(1);
        }
    }

    @Test
    void joinsHandBacksThatHaveArrivedAndCountsEach() throws Exception {
        first.answers(request -> List.of(
                handBack(0, 100, Reason.WIDE_DECIMAL),
                handBack(100, 200, Reason.CORRUPT_FILE),
                batch("x"),
                commit(200, 300)));

        try (ScanReader reader = open(SPLIT)) {
            await().until(() -> client.budget.used() == 1);

            assertThat(drain(reader)).containsExactly("0-200 wide_decimal", "x");
            assertThat(reader.counters().unitsHandedBack())
                    .containsOnly(entry(Reason.WIDE_DECIMAL, 1L), entry(Reason.CORRUPT_FILE, 1L));
        }
    }

    @Test
    void givesAllSmallFilesToTheEngineAtOnceWithoutALookup() throws Exception {
        settings.put("sluice.mode", "auto");

        assertThat(read(TEN_SPLITS))
                .singleElement()
                .asString()
                .startsWith("0-100 small_file, 100-200")
                .contains("900-1000");
        assertThat(blocks.lookups).hasValue(0);
    }

    @Test
    void oneTasksPrefetchNeverStarvesAnotherTask() throws Exception {
        settings.put("sluice.buffer-size", "32");
        first.answers(ScriptedAgentsTest::serve);

        try (ScanReader idle = open(split(0, 1000))) {
            await().until(() -> client.budget.used() == 16);

            assertThat(read(SPLIT)).isEqualTo(ALL_SERVED);
            assertThat(drain(idle)).hasSize(20);
        }
    }

    @Test
    void theEngineReadsWhatCannotBeBufferedAtAll() throws Exception {
        settings.put("sluice.buffer-size", "6");
        first.answers(ScriptedAgentsTest::serve);

        assertThat(read(SPLIT)).containsExactly("0a", "0b", "100-300 client_buffer_full");
        assertThat(second.requests).isEmpty();
    }

    @Test
    void closingStopsTheCallAndFreesTheBufferWithoutBlamingTheAgent() throws Exception {
        first.stallsAfter(batch("released"), commit(0, 100), batch("pending"));

        ScanReader reader = open(SPLIT);
        await().until(() -> client.budget.used() == 15);
        reader.close();

        await().until(() -> first.cancellations.get() == 1 && client.budget.used() == 0);
        first.answers(ScriptedAgentsTest::serve);
        assertThat(read(SPLIT)).isEqualTo(ALL_SERVED);
        assertThat(second.requests).isEmpty();
    }

    @Test
    void aWaitingTaskNoticesCancellationAndInterrupts() {
        first.stallsAfter();
        cancellationCheck = () -> {
            if (!first.requests.isEmpty()) {
                throw new CancellationException();
            }
        };
        assertThatExceptionOfType(CancellationException.class).isThrownBy(() -> read(SPLIT));
        await().until(() -> first.cancellations.get() == 1);

        cancellationCheck = Thread.currentThread()::interrupt;
        assertThatExceptionOfType(InterruptedException.class).isThrownBy(() -> read(SPLIT));
    }
}
