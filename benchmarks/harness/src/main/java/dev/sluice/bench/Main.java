package dev.sluice.bench;

import dev.sluice.bench.command.BenchCommand;
import dev.sluice.bench.demo.DemoCommand;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.atomic.AtomicBoolean;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** What {@code ./sluice demo} and {@code ./sluice bench} run. */
@Command(
        name = "sluice",
        subcommands = {DemoCommand.class, BenchCommand.class},
        scope = ScopeType.INHERIT,
        sortOptions = false,
        usageHelpWidth = 100)
public final class Main {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    public static void main(String[] arguments) {
        System.exit(run(new Main(), arguments));
    }

    /** Returns the exit code. A failure that the user can mend is printed as one line. */
    public static int run(Object root, String[] arguments) {
        // Ctrl-C ends the children too. Losing them is then no error worth printing.
        AtomicBoolean interrupted = new AtomicBoolean();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> interrupted.set(true)));

        CommandLine commandLine = new CommandLine(root)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((failure, given) -> {
                    String command = failure.getCommandLine().getCommandSpec().qualifiedName();
                    System.err.printf("sluice: %s%nSee ./%s --help%n", failure.getMessage(), command);
                    return CommandLine.ExitCode.USAGE;
                })
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    Throwable cause = failure instanceof UncheckedIOException ? failure.getCause() : failure;
                    if (!(cause instanceof BenchException || cause instanceof IOException)) {
                        throw failure;
                    }
                    if (!interrupted.get()) {
                        // The JDK's subclasses of IOException say what went wrong only in their names.
                        boolean plain = cause instanceof BenchException || cause.getClass() == IOException.class;
                        System.err.println("sluice: " + (plain ? cause.getMessage() : cause));
                    }
                    return CommandLine.ExitCode.SOFTWARE;
                });
        return commandLine.execute(arguments);
    }
}
