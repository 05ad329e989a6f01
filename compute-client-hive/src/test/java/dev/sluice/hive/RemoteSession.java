package dev.sluice.hive;

import dev.sluice.testing.hive.Session;
import dev.sluice.testing.hive.SessionServer;
import dev.sluice.testing.hive.Statement;
import dev.sluice.testing.process.ChildProcess;
import dev.sluice.testing.process.Commands;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Starts a {@link SessionServer} and talks to it. */
final class RemoteSession implements Session {
    private final ChildProcess process;
    private final ObjectOutputStream requests;
    private final ObjectInputStream replies;

    /** The command ends with the options of the JVM, among them its class path. */
    RemoteSession(List<String> java, Map<String, String> settings, Path folder) throws IOException {
        Files.createDirectories(folder);
        List<String> program = List.of(
                "-Xmx2g",
                "-XX:TieredStopAtLevel=1",
                "-XX:ReservedCodeCacheSize=200m",
                "-XX:+UseSerialGC",
                SessionServer.class.getName(),
                folder.toString());
        ProcessBuilder command = new ProcessBuilder(Commands.join(java, program)).directory(folder.toFile());
        process = ChildProcess.startPiped("Hive", command, folder.resolve("hive.log"));
        requests = new ObjectOutputStream(process.requests());
        requests.writeObject(new HashMap<>(settings));
        requests.flush();
        replies = new ObjectInputStream(process.replies());
    }

    @Override
    public Statement run(String sql, Map<String, String> settings) {
        Object reply;
        try {
            reply = call(sql, settings);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (reply instanceof Statement statement) {
            return statement;
        }
        throw new IllegalStateException((String) reply);
    }

    @Override
    public void close() {
        process.close();
    }

    private Object call(String sql, Map<String, String> settings) throws IOException {
        try {
            requests.writeObject(sql);
            requests.writeObject(new HashMap<>(settings));
            requests.flush();
            return replies.readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw process.failure("stopped answering (" + e + ")");
        }
    }
}
