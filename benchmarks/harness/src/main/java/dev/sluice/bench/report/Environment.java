package dev.sluice.bench.report;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** The machine and the software that a report's figures come from. */
public record Environment(
        String date,
        String sluice,
        String engine,
        String java,
        String system,
        String cpu,
        int cores,
        long memoryBytes) {

    public static Environment current(String engineVersion) throws IOException {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        String cpu = Files.readAllLines(Path.of("/proc/cpuinfo")).stream()
                .filter(line -> line.startsWith("model name"))
                .map(line -> line.substring(line.indexOf(':') + 1).strip())
                .findFirst()
                .orElse(system.getArch());
        return new Environment(
                Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
                String.valueOf(Environment.class.getPackage().getImplementationVersion()),
                engineVersion,
                System.getProperty("java.vm.name") + " " + Runtime.version(),
                system.getName() + " " + system.getVersion(),
                cpu,
                system.getAvailableProcessors(),
                system.getTotalMemorySize());
    }
}
