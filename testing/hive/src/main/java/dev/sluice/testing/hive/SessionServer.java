package dev.sluice.testing.hive;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Paths;
import java.util.Map;

/**
 * A session in a JVM of its own, for a Hive or a Java other than the caller's. It reads serialized objects from standard
 * input: the session's settings, and then a statement and its settings at a time. To each it replies with a {@link
 * Statement}, or with the text of the failure.
 */
public final class SessionServer {
    private SessionServer() {}

    /** Takes the folder for local files. */
    public static void main(String[] arguments) {
        try {
            ObjectOutputStream replies = new ObjectOutputStream(System.out);
            replies.flush();
            System.setOut(System.err);
            serve(new ObjectInputStream(System.in), replies, arguments[0]);
        } catch (Throwable failure) {
            Thread.currentThread().getThreadGroup().uncaughtException(Thread.currentThread(), failure);
        }
        // Hive's threads would keep the JVM alive once its input has ended.
        Runtime.getRuntime().halt(1);
    }

    @SuppressWarnings("unchecked")
    private static void serve(ObjectInputStream requests, ObjectOutputStream replies, String folder)
            throws IOException, ClassNotFoundException {
        Session session = new HiveSession((Map<String, String>) requests.readObject(), Paths.get(folder));
        while (true) {
            String sql = (String) requests.readObject();
            Object reply;
            try {
                reply = session.run(sql, (Map<String, String>) requests.readObject());
            } catch (IllegalStateException e) {
                reply = String.valueOf(e.getMessage());
            }
            replies.writeObject(reply);
            replies.reset();
            replies.flush();
        }
    }
}
