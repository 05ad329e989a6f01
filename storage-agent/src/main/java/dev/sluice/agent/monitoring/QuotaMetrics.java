package dev.sluice.agent.monitoring;

import dev.sluice.agent.quota.CpuQuota;
import dev.sluice.agent.quota.Quota;
import dev.sluice.agent.quota.ReadQuota;
import dev.sluice.agent.quota.SendQuota;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/** What the agent may use, and how much that holds it back. */
public record QuotaMetrics(Quota quota, CpuQuota cpu, ReadQuota reads, SendQuota sends) implements MeterBinder {
    @Override
    public void bindTo(MeterRegistry registry) {
        gauge(registry, "quota.cores", "The CPU quota in force", cpu::cores);
        gauge(registry, "quota.memory.bytes", "The bound on resident memory", quota.memory()::total);
        gauge(registry, "quota.block.streams", "The most block reads that may be under way", reads::maxStreams);
        gauge(registry, "block.streams", "Block reads under way", reads::streams);
        gauge(registry, "back.off.level", "Above zero while the DataNode answers slowly", reads::backOffLevel);
        gauge(registry, "unsent.bytes", "Memory set aside for output that clients have not taken", sends::charged);
        seconds(registry, "cpu.throttled", "Time that workers paused for the quota", cpu, CpuQuota::throttledNanos);
        seconds(registry, "read.throttled", "Time that block reads were held up", reads, ReadQuota::waitedNanos);
    }

    private static void gauge(MeterRegistry registry, String name, String description, Supplier<Number> value) {
        Gauge.builder("sluice.agent." + name, value).description(description).register(registry);
    }

    /** The registry refers to the source weakly, so it has to be an object that the agent keeps. */
    private static <T> void seconds(
            MeterRegistry registry, String name, String description, T source, ToLongFunction<T> nanos) {
        FunctionCounter.builder("sluice.agent." + name + ".seconds", source, it -> (double) nanos.applyAsLong(it) / 1e9)
                .description(description)
                .register(registry);
    }
}
