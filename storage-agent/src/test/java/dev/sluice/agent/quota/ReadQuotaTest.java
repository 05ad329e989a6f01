package dev.sluice.agent.quota;

import static dev.sluice.agent.quota.TestingTicker.MILLISECOND;
import static dev.sluice.agent.quota.TestingTicker.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class ReadQuotaTest {
    private static final int MIB = 1 << 20;

    private final TestingTicker ticker = new TestingTicker();
    private final ReadQuota quota = new ReadQuota(1, ticker);

    @Test
    void aGigabyteASecondIsNotHeldUp() {
        read(10_000, MILLISECOND, true);

        assertThat(quota.waitedNanos()).isZero();
    }

    @Test
    void fasterReadsAreHeldToTheRate() {
        read(11 * 1536, 0, true);

        assertThat(ticker.nanos()).isBetween(10 * SECOND - MILLISECOND, 10 * SECOND + MILLISECOND);
    }

    @Test
    void stallsOfAFewReadsAndSlowPeersAreNoReasonToBackOff() {
        for (int stall = 0; stall < 100; stall++) {
            read(3, 2 * SECOND, true);
            read(5, 60 * MILLISECOND, true);
            read(20, SECOND, false);
        }

        assertThat(quota.backOffLevel()).isZero();
        assertThat(quota.waitedNanos()).isZero();
    }

    @Test
    void aSlowDataNodeGetsRestsUntilItRecovers() {
        read(5 * BackOff.READS_PER_ROUND, 200 * MILLISECOND, true);
        assertThat(quota.backOffLevel()).isEqualTo(BackOff.MAX_LEVEL);

        long waited = quota.waitedNanos();
        read(1, 200 * MILLISECOND, true);
        assertThat(quota.waitedNanos() - waited).isEqualTo(600 * MILLISECOND);

        read(BackOff.MAX_LEVEL * BackOff.READS_PER_ROUND, MILLISECOND, true);
        assertThat(quota.backOffLevel()).isZero();
    }

    @Test
    void anOldVerdictIsForgotten() {
        read(BackOff.READS_PER_ROUND, 200 * MILLISECOND, true);
        assertThat(quota.backOffLevel()).isOne();

        ticker.pause(60 * SECOND);

        assertThat(quota.backOffLevel()).isZero();
    }

    @Test
    @Timeout(60)
    void aWorkerGetsThreeStreamsAndOneWhileBackingOff() throws InterruptedException {
        assertThat(streamsGrantedToFiveReaders()).isEqualTo(3);

        read(2 * BackOff.READS_PER_ROUND, 200 * MILLISECOND, true);

        assertThat(streamsGrantedToFiveReaders()).isOne();
    }

    private int streamsGrantedToFiveReaders() throws InterruptedException {
        Semaphore answers = new Semaphore(0);
        List<Thread> readers = Stream.generate(
                        () -> new Thread(() -> quota.run(1, true, answers::acquireUninterruptibly)))
                .limit(5)
                .toList();
        // One at a time, so that a thread that waits is waiting for a stream or an answer and not for a lock.
        for (Thread reader : readers) {
            reader.start();
            while (reader.getState() != Thread.State.WAITING) {
                Thread.sleep(1);
            }
        }
        int granted = quota.streams();
        answers.release(readers.size());
        for (Thread reader : readers) {
            reader.join();
        }
        return granted;
    }

    private void read(int count, long nanosEach, boolean ownDataNode) {
        for (int index = 0; index < count; index++) {
            quota.run(MIB, ownDataNode, () -> ticker.pause(nanosEach));
        }
    }
}
