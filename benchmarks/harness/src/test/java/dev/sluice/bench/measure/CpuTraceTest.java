package dev.sluice.bench.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class CpuTraceTest {
    private static final Duration WINDOW = Duration.ofSeconds(10);

    @Test
    void findsABurstThatStraddlesTwoFixedWindows() {
        CpuTrace trace = new CpuTrace();
        long cpuMillis = 0;
        for (int second = 0; second <= 20; second++) {
            trace.add(Duration.ofSeconds(second), Duration.ofMillis(cpuMillis));
            cpuMillis += second == 9 || second == 10 ? 1_500 : 500;
        }
        assertThat(trace.highestCores(WINDOW)).isCloseTo(0.7, within(1e-9));
        assertThat(trace.meanCores()).isCloseTo(0.6, within(1e-9));
    }

    @Test
    void aLateReadingIsDividedByTheTimeThatReallyPassed() {
        CpuTrace trace = new CpuTrace();
        trace.add(Duration.ZERO, Duration.ZERO);
        trace.add(Duration.ofSeconds(9), Duration.ofSeconds(1));
        trace.add(Duration.ofSeconds(12), Duration.ofSeconds(6));
        assertThat(trace.highestCores(WINDOW)).isCloseTo(0.5, within(1e-9));
    }
}
