package dev.sluice.testing.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChildProcessTest {
    @TempDir
    Path folder;

    /** Starts a child, freezes it, prints its process id and waits to be killed. */
    static final class Parent {
        public static void main(String[] arguments) throws Exception {
            ChildProcess child = ChildProcess.start("sleeper", List.of("sleep", "120"), Path.of(arguments[0]));
            child.signal("STOP");
            System.out.println(child.pid());
            Thread.currentThread().join();
        }
    }

    @Test
    void evenAFrozenChildDiesWithAKilledParent() throws Exception {
        Path log = folder.resolve("log");
        String classPath = System.getProperty("java.class.path");
        var command = new ProcessBuilder(Commands.JAVA, "-cp", classPath, Parent.class.getName(), log.toString());
        ProcessHandle child;
        try (ChildProcess parent = ChildProcess.startPiped("parent", command, log)) {
            String pid = new BufferedReader(new InputStreamReader(parent.replies(), UTF_8)).readLine();
            child = ProcessHandle.of(Long.parseLong(pid)).orElseThrow();
        }
        assertThat(child.onExit().get(1, TimeUnit.MINUTES).isAlive()).isFalse();
    }

    @Test
    void aFailedStartQuotesTheLog() throws IOException {
        List<String> command = List.of("sh", "-c", "echo no such port; exit 3");
        try (ChildProcess child = ChildProcess.start("server", command, folder.resolve("log"))) {
            assertThatIOException()
                    .isThrownBy(() -> child.awaitReady(() -> false, List.of()))
                    .withMessageContainingAll("server ended with status 3", "no such port");
        }
    }
}
