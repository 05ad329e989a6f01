package dev.sluice.agent.quota;

import static dev.sluice.agent.quota.TestingTicker.MILLISECOND;
import static dev.sluice.agent.quota.TestingTicker.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CpuQuotaTest {
    private final TestingTicker ticker = new TestingTicker();
    private long cpu;

    @ParameterizedTest
    @ValueSource(doubles = {0.1, 0.25, 0.5, 1})
    void tenSecondsUseTheQuotaAndAtMostATenthMoreEvenAfterALongRest(double cores) {
        CpuQuota quota = warm(cores, false);

        for (int window = 0; window < 3; window++) {
            assertThat(coresUsedOver(10 * SECOND, quota)).isBetween(0.97 * cores, 1.1 * cores);
        }
    }

    @Test
    void nearAKernelLimitNoPeriodIsOverdrawnByABurst() {
        CpuQuota quota = warm(0.45, true);

        assertThat(coresUsedOver(500 * MILLISECOND, quota)).isLessThan(0.5);
    }

    @Test
    void aShortQueryOnAnIdleAgentIsNotPaused() {
        CpuQuota quota = warm(0.5, false);

        coresUsedOver(200 * MILLISECOND, quota);

        assertThat(quota.throttledNanos()).isZero();
    }

    @Test
    void startingUpAndTheFirstScansAreNotCharged() {
        cpu = 20 * SECOND;
        CpuQuota quota = quota(0.25, false);

        coresUsedOver(3 * SECOND, quota);
        assertThat(quota.throttledNanos()).isZero();

        coresUsedOver(3 * SECOND, quota);
        assertThat(quota.throttledNanos()).isPositive();
    }

    @Test
    void aSpikeOnOtherThreadsCostsTwoShortPauses() {
        CpuQuota quota = warm(0.25, false);
        ticker.pause(SECOND);
        cpu += 30 * SECOND;

        quota.pace();
        assertThat(quota.throttledNanos()).isEqualTo(SECOND);

        quota.pace();
        quota.pace();
        assertThat(quota.throttledNanos()).isEqualTo(2 * SECOND);
    }

    /** Like the real one, the CPU clock moves in steps of 10 ms. */
    private CpuQuota quota(double cores, boolean nearKernelLimit) {
        return new CpuQuota(cores, nearKernelLimit, ticker, () -> cpu - cpu % (10 * MILLISECOND));
    }

    private CpuQuota warm(double cores, boolean nearKernelLimit) {
        CpuQuota quota = quota(cores, nearKernelLimit);
        cpu += CpuQuota.WARM_UP_NANOS;
        ticker.pause(3_600 * SECOND);
        quota.pace();
        return quota;
    }

    /** One worker's steps, while other threads use half as much again. */
    private double coresUsedOver(long nanos, CpuQuota quota) {
        long startedAt = ticker.nanos();
        long cpuBefore = cpu;
        while (ticker.nanos() - startedAt < nanos) {
            ticker.pause(MILLISECOND);
            cpu += 3 * MILLISECOND / 2;
            quota.pace();
        }
        return (double) (cpu - cpuBefore) / (double) (ticker.nanos() - startedAt);
    }
}
