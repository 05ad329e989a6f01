package dev.sluice.agent.admission;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import dev.sluice.protocol.ByteRange;
import dev.sluice.protocol.Commit;
import dev.sluice.protocol.RawCost;
import dev.sluice.protocol.ScanRequest;
import dev.sluice.protocol.ScanResponse;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class AdmissionTest {
    private static final long MILLI = 1_000_000;
    private static final long SPLIT_BYTES = 25_000_000;

    private double creditNanos = Double.MAX_VALUE;
    private Admission admission = new Admission(1, 1, () -> creditNanos);

    @Test
    void takesTheFirstSplitsOfASlowLinkWithNothingMeasured() {
        Admission small = new Admission(0.25, 1, () -> 125 * MILLI);
        ScanRequest request = request(1)
                .setRawCost(RawCost.newBuilder().setLinkNanosPerByte(64))
                .build();

        assertThat(small.admit(request, 0)).isNotNull();
        assertThat(small.admit(request, 0)).isNotNull();
    }

    @Test
    void refusesTheOverflowOfOneQueryButNotAnotherQueryOrAnUnconditionalRequest() {
        measure(100);
        for (int split = 0; split < 3; split++) {
            assertThat(admission.admit(offer(1, 450, 0), 0)).isNotNull();
        }

        assertThat(admission.admit(offer(1, 450, 0), 0)).isNull();
        assertThat(admission.admit(offer(1, 450, 100), 0)).as("needed later").isNotNull();
        assertThat(admission.admit(offer(2, 450, 0), 0)).isNotNull();
        assertThat(admission.admit(request(1).build(), 0)).isNotNull();
    }

    @Test
    void refusesWorkThatSavesLessThanItCostsExceptForOneProbeNowAndThen() {
        measure(100);
        long later = (long) (CostModel.RUNS_BETWEEN_PROBES * 126 * MILLI);

        assertThat(admission.admit(offer(1, 50, 10_000), 0)).isNull();
        assertThat(admission.admit(offer(1, 50, 0), later)).isNotNull();
        assertThat(admission.admit(offer(1, 50, 10_000), later)).isNull();
    }

    @Test
    void oneStalledSplitKeepsWorkAwayForAMinuteAtMostAndNeverFromAnotherScope() {
        measure(600_000);

        assertThat(admission.admit(offer(1, 450, 0), 0)).isNull();
        assertThat(admission.admit(offer(2, 450, 0).toBuilder().setCostScope(7).build(), 0))
                .isNotNull();
        assertThat(admission.admit(offer(3, 450, 0), (long) CostModel.MAX_NANOS_BETWEEN_PROBES + 1))
                .isNotNull();
    }

    @Test
    void aSmallAgentTakesWhatItsCreditCoversAtFullSpeed() {
        admission = new Admission(0.25, 1, () -> creditNanos);
        measure(100);
        creditNanos = 0;
        assertThat(admission.admit(offer(1, 200, 0), 0)).isNull();
        creditNanos = 125 * MILLI;
        assertThat(admission.admit(offer(1, 200, 0), 0)).isNotNull();
        assertThat(admission.admit(offer(1, 250, 0), 0)).isNull();
    }

    @Test
    void sendingALargeOutputUsesUpCreditToo() {
        admission = new Admission(0.25, 1, () -> 125 * MILLI);
        measure(100, 20_000_000);

        assertThat(admission.admit(offer(1, 300, 0), 0)).isNull();
        assertThat(admission.admit(offer(1, 350, 0), 0)).isNotNull();
    }

    @Test
    void splitsWithoutAUnitNeitherHideWhatServingSavesNorFillTheQueue() {
        measure(100);
        for (int split = 0; split < 20; split++) {
            Ticket empty = admission.admit(request(1).build(), 0);
            empty.countTurn(MILLI, MILLI);
            empty.countSent(ScanResponse.newBuilder()
                    .setCommit(Commit.getDefaultInstance())
                    .build());
            admission.release(empty, true);
        }

        assertThat(admission.admit(offer(1, 50, 0), 0)).isNull();
        for (int split = 0; split < 10; split++) {
            assertThat(admission.admit(offer(1, 250, 0), 0)).isNotNull();
        }
    }

    @Test
    void pausesForTheQuotaAreNoPartOfASplitsCost() {
        Ticket ticket = admission.admit(request(1).build(), 0);
        ticket.countPause(300);
        ticket.countTurn(400, 90);
        ticket.countTurn(50, 50);
        assertThat(ticket.spent().workerNanos()).isEqualTo(150);
    }

    /** The last figure is the least gain over the better of pushing everything and pushing nothing. */
    @ParameterizedTest
    @CsvSource({"2, 100, 2500, 0.99", "2, 100, 300, 0.99", "2, 400, 300, 0.95", "2, 400, 100, 0.9", "8, 100, 800, 1.3"})
    void simulatedTasksKeepUpWithTheBetterFixedRule(int tasks, int agentMillis, int rawMillis, double gain) {
        measure(agentMillis);
        int duration = 200_000;
        int[] busyUntil = new int[tasks];
        Deque<Job> queue = new ArrayDeque<>();
        int done = 0;
        Arrays.setAll(busyUntil, task -> task);
        for (int now = 0; now < duration; now++) {
            for (int task = 0; task < tasks; task++) {
                if (busyUntil[task] == now) {
                    Ticket ticket = admission.admit(offer(1, rawMillis, 0), now * MILLI);
                    busyUntil[task] = ticket == null ? now + rawMillis : -1;
                    done++;
                    if (ticket != null) {
                        queue.add(new Job(task, ticket));
                    }
                }
            }
            Job running = queue.peek();
            if (running != null) {
                running.ticket.countTurn(MILLI, MILLI);
                if (running.ticket.spent().workerNanos() >= (double) (agentMillis * MILLI)) {
                    running.ticket.countSent(ScanResponse.newBuilder()
                            .setCommit(Commit.newBuilder().setUnits(1))
                            .build());
                    admission.release(queue.remove().ticket, true);
                    busyUntil[running.task] = now + 1;
                }
            }
        }

        double best = Math.max((double) duration / agentMillis, (double) duration * tasks / rawMillis);
        assertThat(done / best).isGreaterThan(gain);
    }

    private record Job(int task, Ticket ticket) {}

    private void measure(long millis) {
        measure(millis, 0);
    }

    private void measure(long millis, int outputBytes) {
        for (long nanos : new long[] {(long) CostModel.WARM_UP_CPU_NANOS, millis * MILLI}) {
            Ticket ticket = admission.admit(request(1).build(), 0);
            ticket.countTurn(nanos, nanos);
            ticket.countSent(ScanResponse.newBuilder()
                    .setBatch(ByteString.copyFrom(new byte[outputBytes]))
                    .build());
            ticket.countSent(ScanResponse.newBuilder()
                    .setCommit(Commit.newBuilder().setInputBytes(SPLIT_BYTES))
                    .build());
            admission.release(ticket, true);
        }
    }

    private static ScanRequest offer(long query, long rawMillis, long neededInMillis) {
        return request(query)
                .setRawCost(RawCost.newBuilder()
                        .setEngineNanos((double) (rawMillis * MILLI))
                        .setNeededInNanos(neededInMillis * MILLI))
                .build();
    }

    private static ScanRequest.Builder request(long query) {
        return ScanRequest.newBuilder()
                .setQueryId(query)
                .setRange(ByteRange.newBuilder().setEnd(SPLIT_BYTES));
    }
}
