package dev.sluice.bench.measure;

import dev.sluice.bench.BenchException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** What the kernel says, in /proc, about a running process. */
public record ProcessWatch(long pid) {
    private static final Duration INTERVAL = Duration.ofMillis(100);

    /** Reads the user and system time of all its threads, until the readings span the given time. */
    public CpuTrace traceCpu(Duration length) {
        CpuTrace trace = new CpuTrace();
        long start = System.nanoTime();
        Duration clock = Duration.ZERO;
        trace.add(clock, cpuTime());
        while (clock.compareTo(length) < 0) {
            LockSupport.parkNanos(INTERVAL.toNanos());
            clock = Duration.ofNanos(System.nanoTime() - start);
            trace.add(clock, cpuTime());
        }
        return trace;
    }

    /** The most that has been resident since the process started. */
    public long peakResidentBytes() throws IOException {
        return Files.readAllLines(Path.of("/proc", Long.toString(pid), "status")).stream()
                .filter(line -> line.startsWith("VmHWM:"))
                .map(line -> Long.parseLong(line.replaceAll("\\D", "")) * 1024)
                .findFirst()
                .orElseThrow(this::ended);
    }

    private Duration cpuTime() {
        return ProcessHandle.of(pid)
                .flatMap(process -> process.info().totalCpuDuration())
                .orElseThrow(this::ended);
    }

    private BenchException ended() {
        return new BenchException("Process " + pid + " ended while it was being measured.");
    }
}
