package dev.sluice.bench.scan.measure;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** The CPU time of a process's live threads, native ones too. The JDK's figure for a process moves in steps of 10 ms. */
public final class CpuClock {
    private CpuClock() {}

    public static double millis(long processId) throws IOException {
        // This makes the kernel bring the calling thread's own figure up to date.
        ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        long nanos = 0;
        try (DirectoryStream<Path> threads = Files.newDirectoryStream(Path.of("/proc/" + processId + "/task"))) {
            for (Path thread : threads) {
                String figures = Files.readString(thread.resolve("schedstat"));
                nanos += Long.parseLong(figures.substring(0, figures.indexOf(' ')));
            }
        }
        return (double) nanos / 1e6;
    }

    /** The CPU time of this process, collector and compilers included, over one run. */
    public static double millisOf(Contender contender) throws IOException {
        long self = ProcessHandle.current().pid();
        double before = millis(self);
        Contender.Result result = contender.run();
        double spent = millis(self) - before;
        result.close();
        return spent;
    }
}
