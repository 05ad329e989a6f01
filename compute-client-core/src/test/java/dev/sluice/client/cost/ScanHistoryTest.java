package dev.sluice.client.cost;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.protocol.Reason;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

final class ScanHistoryTest {
    private static final long BYTES = 1 << 25;

    private long now;
    private final LinkSpeed link = new LinkSpeed(() -> now);
    private final ScanHistory history = new ScanHistory(link);
    private final EngineCosts remote = history.costs(false);

    @Test
    void assumesASlowLinkThenFollowsTheLatestReadsAndChargesNoneForLocalSplits() {
        assertThat(remote.offer(BYTES, 0, 0).getLinkNanosPerByte()).isEqualTo(32);
        assertThat(remote.offer(BYTES, 0, 0).hasEngineNanos()).isFalse();

        link.report(BYTES, 100 * BYTES);
        now += 100 * BYTES;
        link.report(2 * BYTES, 102 * BYTES);

        assertThat(remote.offer(BYTES, 0, 0).getLinkNanosPerByte()).isEqualTo(2);
        assertThat(history.costs(true).offer(BYTES, 0, 0).getLinkNanosPerByte()).isZero();
    }

    @Test
    void offersWhatServingSavesAndUnderstatesItOnceARawReadIsDue() {
        remote.addRaw(BYTES, 1000);
        remote.addServed(BYTES, BYTES, 200);
        assertThat(remote.offer(BYTES, 0, 0).getEngineNanos()).isEqualTo(800);
        assertThat(remote.offer(BYTES, 0, 0).getLinkNanosPerByte())
                .as("timed whole")
                .isZero();

        remote.addWait(10_001);
        assertThat(remote.offer(BYTES, 0, 0).getEngineNanos()).isEqualTo(200);

        remote.addRaw(BYTES, 1000);
        assertThat(remote.offer(BYTES, 0, 0).getEngineNanos()).isEqualTo(800);
    }

    @Test
    void probesAnUnselectiveScanEverMoreRarelyUntilAUnitIsServed() {
        List<Integer> asked = new ArrayList<>();
        for (int split = 0; split < 60; split++) {
            if (history.skipNextSplit() == null) {
                asked.add(split);
                history.handedBack(Reason.NOT_SELECTIVE);
            }
        }
        assertThat(asked).containsExactly(0, 1, 3, 6, 11, 20, 37, 54);

        history.served();
        history.handedBack(Reason.DIVISION_BY_ZERO);
        assertThat(history.skipNextSplit()).isNull();
    }

    @Test
    void learnsTheWholeLinkFromReadersThatSharedItAndChargesForThoseThatShareItNow() {
        link.report(0, 0);
        now += 32 * BYTES;
        link.report(BYTES, 8 * 32 * BYTES);
        assertThat(remote.offer(BYTES, 0, 0).getLinkNanosPerByte())
                .as("they may still be reading")
                .isEqualTo((8 + 6) * 32);

        now += 3_000_000_000L;
        assertThat(remote.offer(BYTES, 0, 0).getLinkNanosPerByte()).isEqualTo(32);
        assertThat(remote.offer(BYTES, 0, 1).getLinkNanosPerByte()).isEqualTo(64);
        assertThat(remote.offer(BYTES, 0, 3).getLinkNanosPerByte()).isEqualTo((4 + 2) * 32);

        remote.addServed(BYTES, BYTES, 0);
        remote.addRaw(BYTES, 100 * BYTES);
        assertThat(remote.offer(BYTES, 0, 3).getLinkNanosPerByte())
                .as("they mostly compute")
                .isEqualTo(32);
    }

    @Test
    void readsThatEndTogetherDoNotMakeTheLinkSeemFast() {
        link.report(0, 0);
        now += 1_000_000;
        link.report(BYTES, 100 * BYTES);
        assertThat(remote.offer(BYTES, 0, 0).getLinkNanosPerByte()).isEqualTo(32);
    }

    @Test
    void onlyOneOfTheTasksThatSawAnIdleLinkMovesToIt() {
        RawReaders readers = new RawReaders();
        RawReaders.Seat first = readers.newSeat();
        RawReaders.Seat second = readers.newSeat();
        assertThat(first.takeBeside(0)).isTrue();
        assertThat(second.takeBeside(0)).isFalse();
        assertThat(second.takeBeside(1)).isTrue();
        first.close();
        first.take();
        assertThat(second.others()).isZero();
    }
}
