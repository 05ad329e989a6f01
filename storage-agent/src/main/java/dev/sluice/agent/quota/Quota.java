package dev.sluice.agent.quota;

import com.sun.management.OperatingSystemMXBean;
import dev.sluice.agent.settings.Settings;
import dev.sluice.agent.settings.StartupException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Objects;

/**
 * What the agent may use: the operator's settings, else its cgroup's limits, else a modest share of the machine.
 *
 * @param nearKernelLimit whether the workers could run into a cgroup's CPU limit if they were not paced
 */
public record Quota(double cores, boolean nearKernelLimit, MemoryPlan memory) {
    /** The rest of a cgroup's limit is for metering error, socket buffers and the kernel's own bookkeeping. */
    private static final double SHARE_OF_CGROUP = 0.9;

    private static final double SHARE_OF_MACHINE = 1.0 / 8;
    private static final double MAX_DEFAULT_CORES = 4;
    private static final long DEFAULT_MEMORY_STEP = 512 << 20;

    public static Quota of(Settings settings) throws StartupException {
        return of(
                settings,
                Cgroup.read(Path.of("/")),
                Runtime.getRuntime().availableProcessors(),
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize());
    }

    /** A cgroup's limit that is above what the machine has is no limit. */
    static Quota of(Settings settings, Cgroup cgroup, int machineCores, long machineMemory) throws StartupException {
        double coreCeiling = SHARE_OF_CGROUP * cgroup.cores();
        double defaultCores = cgroup.cores() <= machineCores ? coreCeiling : modestCores(machineCores);
        double cores = Math.min(Objects.requireNonNullElse(settings.cpu(), defaultCores), coreCeiling);
        int workers = CpuQuota.workersFor(cores);

        long memoryCeiling = (long) (SHARE_OF_CGROUP * cgroup.memory());
        long defaultMemory =
                cgroup.memory() <= (double) machineMemory ? memoryCeiling : modestMemory(machineMemory, workers);
        long memory = Math.min(Objects.requireNonNullElse(settings.memory(), defaultMemory), memoryCeiling);
        long minimum = MemoryPlan.minimum(workers);
        if (memory < minimum) {
            String cause = memory == memoryCeiling ? "the cgroup's memory limit leaves " : "setting 'memory' is ";
            throw new StartupException(cause + (memory >= 1 << 20 ? (memory >> 20) + "m" : memory + " bytes")
                    + ", but the agent needs at least " + (minimum >> 20) + "m"
                    + (workers > 1 ? " for " + workers + " workers; raise it or lower 'cpu'" : ""));
        }
        return new Quota(cores, cgroup.cores() < workers + 1, new MemoryPlan(memory, workers));
    }

    private static double modestCores(int machineCores) {
        double atLeast = Math.min(1, machineCores / 2.0);
        return Math.max(atLeast, Math.min(SHARE_OF_MACHINE * machineCores, MAX_DEFAULT_CORES));
    }

    private static long modestMemory(long machineMemory, int workers) {
        long share = (long) (SHARE_OF_MACHINE * (double) machineMemory);
        return Math.max(MemoryPlan.minimum(workers), Math.min(share, DEFAULT_MEMORY_STEP * (workers + 1)));
    }
}
