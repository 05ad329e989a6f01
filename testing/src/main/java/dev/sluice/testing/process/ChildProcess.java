package dev.sluice.testing.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** A process that logs to a file and never outlives this JVM. */
public final class ChildProcess implements AutoCloseable {
    private static final Duration START_LIMIT = Duration.ofMinutes(3);
    private static final Duration POLL_INTERVAL = Duration.ofMillis(50);
    private static final int STOP_LIMIT_SECONDS = 30;
    private static final int LOG_LINES_SHOWN = 12;

    private final String name;
    private final Path log;
    private final Process process;

    private ChildProcess(String name, Path log, ProcessBuilder builder) throws IOException {
        this.name = name;
        this.log = log;
        Files.createDirectories(log.toAbsolutePath().getParent());
        this.process = builder.start();
        Tether.attach(process);
    }

    /** Starts a process whose output and errors are appended to the log. */
    public static ChildProcess start(String name, List<String> command, Path log) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        return new ChildProcess(name, log, builder.redirectOutput(Redirect.appendTo(log.toFile())));
    }

    /** Starts a process to talk with through {@link #requests} and {@link #replies}. Only its errors are logged. */
    public static ChildProcess startPiped(String name, ProcessBuilder builder, Path log) throws IOException {
        return new ChildProcess(name, log, builder.redirectError(Redirect.appendTo(log.toFile())));
    }

    public OutputStream requests() {
        return process.getOutputStream();
    }

    public InputStream replies() {
        return process.getInputStream();
    }

    public long pid() {
        return process.pid();
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    /** User and system time so far, with that of its living descendants; zero once the process has ended. */
    public Duration cpuTime() {
        return Stream.concat(Stream.of(process.toHandle()), process.descendants())
                .flatMap(member -> member.info().totalCpuDuration().stream())
                .reduce(Duration.ZERO, Duration::plus);
    }

    /** Waits for a condition, and fails as soon as this process or one that it relies on has ended. */
    public void awaitReady(BooleanSupplier ready, List<ChildProcess> reliedOn) throws IOException {
        Instant deadline = Instant.now().plus(START_LIMIT);
        while (!ready.getAsBoolean()) {
            requireAlive();
            for (ChildProcess other : reliedOn) {
                other.requireAlive();
            }
            if (Instant.now().isAfter(deadline)) {
                throw failure("did not become ready");
            }
            LockSupport.parkNanos(POLL_INTERVAL.toNanos());
        }
    }

    public void awaitSuccess() throws IOException {
        if (process.onExit().join().exitValue() != 0) {
            throw failure("failed");
        }
    }

    /** An error that names this process and quotes the end of its log. */
    public IOException failure(String what) throws IOException {
        List<String> lines = new String(Files.readAllBytes(log), UTF_8).lines().toList();
        List<String> last = lines.subList(Math.max(0, lines.size() - LOG_LINES_SHOWN), lines.size());
        return new IOException(name + " " + what + ". The end of " + log + ":\n" + String.join("\n", last));
    }

    /** Sends a signal by its name, such as STOP. */
    public void signal(String signal) throws IOException {
        Commands.run(List.of("sh", "-c", "kill -s \"$1\" \"$2\"", "sh", signal, Long.toString(pid())));
    }

    /** Sends SIGTERM and waits for the end. A process that takes too long is killed. */
    public void stop() {
        process.destroy();
        process.onExit()
                .completeOnTimeout(process, STOP_LIMIT_SECONDS, TimeUnit.SECONDS)
                .join();
        close();
    }

    /** Sends SIGKILL and waits for the end. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    private void requireAlive() throws IOException {
        if (!isAlive()) {
            throw failure("ended with status " + process.exitValue());
        }
    }
}
