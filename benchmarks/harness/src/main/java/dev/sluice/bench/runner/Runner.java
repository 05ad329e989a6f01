package dev.sluice.bench.runner;

import dev.sluice.bench.BenchException;
import dev.sluice.bench.runner.Engine.Format;
import dev.sluice.bench.runner.RunnerServer.Call;
import dev.sluice.bench.runner.RunnerServer.RowsWritten;
import dev.sluice.bench.suite.GeneratedTable;
import dev.sluice.testing.Checkout;
import dev.sluice.testing.process.ChildProcess;
import dev.sluice.testing.process.Commands;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.LongConsumer;

/** The process that holds an engine, as the harness sees it. {@link Engine} describes the calls. */
public final class Runner implements AutoCloseable {
    /** Each has a module under benchmarks/ of the same name, with a jvm.options and a target/runner.jar. */
    public enum Kind {
        SPARK,
        HIVE,
        PRESTO;

        /** The launcher of a JDK on which the engine runs. */
        public String java() throws IOException {
            return this == HIVE ? Commands.java(17) : Commands.JAVA;
        }
    }

    private interface Action extends Serializable {
        void on(Engine engine) throws Exception;
    }

    private final ChildProcess process;

    /** Starts the process, which keeps its temporary files in the given folder. */
    public Runner(Kind kind, Path temporary, Path log) throws IOException {
        Path module = Checkout.resolve("benchmarks/" + kind.name().toLowerCase(Locale.ROOT));
        // YARN's containers would outlive the runner, but not the first process of their namespace.
        List<String> prefix =
                kind == Kind.HIVE ? List.of("unshare", "--pid", "--mount-proc", "--kill-child") : List.of();
        List<String> java = List.of(
                kind.java(),
                "@" + module.resolve("jvm.options"),
                // Standard output carries the replies, so the JVM's own messages must keep out of it.
                "-XX:+DisplayVMOutputToStderr",
                "-Xlog:disable",
                "-Xlog:all=warning:stderr",
                "-Djava.io.tmpdir=" + temporary,
                "-D" + Checkout.PROPERTY + "=" + Checkout.root(),
                "-jar",
                module.resolve("target/runner.jar").toString());
        ProcessBuilder command = new ProcessBuilder(Commands.join(prefix, java));
        process = ChildProcess.startPiped("The engine", command.directory(temporary.toFile()), log);
    }

    public String start(Map<String, String> hadoop, int taskSlots, Map<String, String> settings) throws IOException {
        return call(engine -> engine.start(hadoop, taskSlots, settings));
    }

    public boolean exists(String path) throws IOException {
        return call(engine -> engine.exists(path));
    }

    public void write(GeneratedTable table, Format format, String path, LongConsumer rowsWritten) throws IOException {
        call(returningTrue(engine -> workbench(engine).write(table, format, path)), rowsWritten);
    }

    public void upload(String localFile, String path) throws IOException {
        call(returningTrue(engine -> workbench(engine).upload(localFile, path)));
    }

    public void register(String name, List<String> columns, List<String> partitionColumns, Format format, String path)
            throws IOException {
        call(returningTrue(engine -> engine.register(name, columns, partitionColumns, format, path)));
    }

    public void validate(String sql) throws IOException {
        call(returningTrue(engine -> workbench(engine).validate(sql)));
    }

    public double execute(Workload workload, Map<String, String> sluiceSettings) throws IOException {
        return call(engine -> engine.execute(workload, sluiceSettings));
    }

    public Outcome outcome() throws IOException {
        return call(Engine::outcome);
    }

    public Plan plan(String sql, Map<String, String> sluiceSettings) throws IOException {
        return call(engine -> workbench(engine).plan(sql, sluiceSettings));
    }

    public Duration cpuTime() {
        return process.cpuTime();
    }

    @Override
    public void close() {
        process.close();
    }

    private static Workbench workbench(Engine engine) {
        if (engine instanceof Workbench workbench) {
            return workbench;
        }
        throw new BenchException("This command needs --engine spark.");
    }

    private static Call<Boolean> returningTrue(Action action) {
        return engine -> {
            action.on(engine);
            return true;
        };
    }

    private <R extends Serializable> R call(Call<R> call) throws IOException {
        return call(call, rows -> {});
    }

    @SuppressWarnings("unchecked") // The reply is what the call returned in the other process.
    private <R extends Serializable> R call(Call<R> call, LongConsumer rowsWritten) throws IOException {
        Object reply;
        try {
            RunnerServer.writeMessage(process.requests(), call);
            reply = receive();
            while (reply instanceof RowsWritten written) {
                rowsWritten.accept(written.rows());
                reply = receive();
            }
        } catch (IOException | ClassNotFoundException e) {
            throw process.failure("stopped answering (" + e + ")");
        }
        if (reply instanceof BenchException failure) {
            throw failure;
        }
        return (R) reply;
    }

    private Object receive() throws IOException, ClassNotFoundException {
        return new ObjectInputStream(process.replies()).readObject();
    }
}
