package dev.sluice.testing.process;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;

/**
 * Ends a child when this JVM ends, however it ends. A shell waits on a pipe that only this JVM holds open, so the
 * kernel wakes it even after SIGKILL, when no shutdown hook runs. It needs no help from the child, which may be frozen.
 */
public final class Tether {
    private static final String SCRIPT = "trap '' INT TERM HUP; read -r ignored; kill -KILL \"$1\"";

    private Tether() {}

    public static void attach(Process child) throws IOException {
        Process watcher = new ProcessBuilder("sh", "-c", SCRIPT, "sluice-tether", Long.toString(child.pid()))
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.DISCARD)
                .start();
        // The watcher must not outlive the child, whose process id could be given to another process.
        var unused = child.onExit().thenRun(watcher::destroyForcibly);
    }
}
