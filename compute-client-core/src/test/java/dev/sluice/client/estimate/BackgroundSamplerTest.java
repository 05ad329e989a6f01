package dev.sluice.client.estimate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.client.DeclinedException;
import dev.sluice.protocol.Reason;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class BackgroundSamplerTest {
    private static final Duration ENDLESS = Duration.ofHours(1);

    private final BackgroundSampler sampler = new BackgroundSampler(() -> 0);
    private final CountDownLatch thawed = new CountDownLatch(1);
    private int started;

    @Test
    void aFrozenAgentIsWaitedForOnce() {
        sampler.run(() -> thawed::await, Duration.ofMillis(1));
        assertProbesOnceWithoutWaiting();
    }

    @Test
    void aMissingAgentIsWaitedForOnce() {
        sampler.run(
                () -> () -> {
                    throw new DeclinedException(Reason.AGENT_UNAVAILABLE);
                },
                ENDLESS);
        assertProbesOnceWithoutWaiting();
    }

    @Test
    void aTimelyAnswerRestoresPatience() {
        Patience patience = new Patience(() -> 0);
        patience.answered(false);
        assertThat(patience.approach()).isEqualTo(Patience.Approach.WAIT);
        patience.answered(false);
        assertThat(patience.approach()).isEqualTo(Patience.Approach.PROBE);
        patience.answered(true);
        assertThat(patience.approach()).isEqualTo(Patience.Approach.WAIT);
    }

    private void assertProbesOnceWithoutWaiting() {
        for (int scan = 0; scan < 3; scan++) {
            sampler.run(
                    () -> {
                        started++;
                        return thawed::await;
                    },
                    ENDLESS);
        }
        thawed.countDown();
        assertThat(started).isEqualTo(1);
    }
}
