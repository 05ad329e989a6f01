package dev.sluice.bench.runner;

import dev.sluice.bench.BenchException;
import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;

/**
 * The runner's end of the pipe to the harness. Each call is answered by any number of {@link RowsWritten}, and then by
 * its result or a {@link BenchException}. Both ends come from one build, so objects travel in Java's serial form.
 */
public final class RunnerServer {
    private static final OutputStream REPLIES = new BufferedOutputStream(new FileOutputStream(FileDescriptor.out));

    interface Call<R extends Serializable> extends Serializable {
        R on(Engine engine) throws Exception;
    }

    record RowsWritten(long rows) implements Serializable {}

    private RunnerServer() {}

    /** Answers calls until the harness closes the pipe. */
    public static void serve(Engine engine) throws IOException, ClassNotFoundException {
        System.setOut(System.err);
        while (true) {
            Call<?> call;
            try {
                call = (Call<?>) new ObjectInputStream(System.in).readObject();
            } catch (EOFException closed) {
                return;
            }
            try {
                send(call.on(engine));
            } catch (BenchException e) {
                send(e);
            } catch (Exception | LinkageError e) {
                // The harness lacks the engine's exception classes, so only the text can cross.
                Thread.currentThread().getThreadGroup().uncaughtException(Thread.currentThread(), e);
                send(new BenchException("The engine failed: " + e));
            }
        }
    }

    /** Tells the harness that more rows of a table were written. Any thread may call it. */
    public static void reportRows(long rows) {
        send(new RowsWritten(rows));
    }

    static void writeMessage(OutputStream pipe, Serializable message) throws IOException {
        ObjectOutputStream out = new ObjectOutputStream(pipe);
        out.writeObject(message);
        out.flush();
    }

    private static synchronized void send(Serializable reply) {
        try {
            writeMessage(REPLIES, reply);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
