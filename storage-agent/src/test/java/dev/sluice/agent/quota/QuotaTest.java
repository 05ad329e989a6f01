package dev.sluice.agent.quota;

import static java.lang.Double.POSITIVE_INFINITY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.sluice.agent.settings.Settings;
import dev.sluice.agent.settings.StartupException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QuotaTest {
    private static final long MIB = 1 << 20;
    private static final Cgroup NONE = new Cgroup(POSITIVE_INFINITY, POSITIVE_INFINITY);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # settings   | cgroup              | machine     | quota
            auto | auto  | Infinity | Infinity | 64 | 262144 | 4    | 2560 | false
            auto | auto  | Infinity | Infinity | 2  | 16384  | 1    | 1024 | false
            auto | auto  | Infinity | Infinity | 1  | 1024   | 0.5  | 256  | false
            auto | auto  | 32       | 999999   | 16 | 65536  | 2    | 1536 | false
            auto | auto  | 0.5      | 1000     | 1  | 1000   | 0.45 | 900  | true
            0.25 | 512m  | 4        | 4000     | 4  | 4000   | 0.25 | 512  | false
            8    | 8g    | 2        | 2000     | 2  | 2000   | 1.8  | 1800 | true
            """)
    void settingsComeFirstThenTheCgroupThenAShareOfTheMachine(
            String cpu,
            String memory,
            double groupCores,
            double groupMemory,
            int machineCores,
            long machineMemory,
            double cores,
            long total,
            boolean nearKernelLimit)
            throws StartupException {
        Quota quota = Quota.of(
                settings(cpu, memory), new Cgroup(groupCores, groupMemory * MIB), machineCores, machineMemory * MIB);

        assertThat(quota.cores()).isEqualTo(cores);
        assertThat(quota.memory().total()).isEqualTo(total * MIB);
        assertThat(quota.nearKernelLimit()).isEqualTo(nearKernelLimit);
    }

    @Test
    void tooLittleMemoryIsExplained() {
        assertRefused("1", "128m", NONE, "setting 'memory' is 128m, but the agent needs at least 256m");
        assertRefused("1", "512", NONE, "setting 'memory' is 512 bytes, but");
        assertRefused("8", "256m", NONE, "at least 368m for 8 workers; raise it or lower 'cpu'");
        assertRefused("1", "1g", new Cgroup(1, 200.0 * MIB), "the cgroup's memory limit leaves 180m");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 16, 1024})
    void theLeastMemoryStillLeavesSomeForScansAndTheirOutput(int workers) {
        MemoryPlan plan = new MemoryPlan(MemoryPlan.minimum(workers), workers);

        assertThat(plan.scanPool(Long.MAX_VALUE)).isBetween(24 * MIB, plan.heap());
        assertThat(plan.sendBuffers()).isGreaterThan(16 * MIB);
    }

    @Test
    void theScanPoolShrinksWithAHeapThatIsSmallerThanPlanned() {
        assertThat(new MemoryPlan(4096 * MIB, 1).scanPool(200 * MIB)).isBetween(50 * MIB, 100 * MIB);
    }

    private static void assertRefused(String cpu, String memory, Cgroup cgroup, String message) {
        assertThatExceptionOfType(StartupException.class)
                .isThrownBy(() -> Quota.of(settings(cpu, memory), cgroup, 16, 65536 * MIB))
                .withMessageContaining(message);
    }

    private static Settings settings(String cpu, String memory) throws StartupException {
        return Settings.load(null, Map.of("cpu", cpu, "memory", memory));
    }
}
