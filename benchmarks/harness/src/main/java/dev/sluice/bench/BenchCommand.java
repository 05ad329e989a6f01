package dev.sluice.bench;

import dev.sluice.bench.network.Isolation;
import dev.sluice.bench.report.Report;
import dev.sluice.bench.suite.LogsSuite;
import dev.sluice.bench.suite.Query;
import dev.sluice.bench.suite.Suite;
import dev.sluice.bench.suite.TpchSuite;
import java.io.IOException;
import java.util.List;
import java.util.function.DoubleFunction;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code ./sluice bench}, with a subcommand for each suite. */
@Command(
        name = "bench",
        description = "Compares an engine with and without Sluice over a shaped link. Needs root.",
        synopsisSubcommandLabel = "SUITE",
        commandListHeading = "Suites:%n")
final class BenchCommand {
    @Spec
    @SuppressWarnings("NullAway.Init") // Set by picocli.
    private CommandSpec command;

    @Command(name = "tpch", description = "The 22 TPC-H queries, named q1 to q22.")
    int tpch(@Mixin BenchOptions options) throws IOException {
        return run("tpch", TpchSuite::at, options);
    }

    @Command(name = "logs", description = "Searches and summaries over a log table of 30 columns.")
    int logs(@Mixin BenchOptions options) throws IOException {
        return run("logs", LogsSuite::at, options);
    }

    private int run(String name, DoubleFunction<Suite> suiteAtScale, BenchOptions options) throws IOException {
        options.validate();
        Suite suite = suiteAtScale.apply(options.scale);
        List<Query> queries = options.queries.isEmpty()
                ? suite.queries()
                : options.queries.stream().map(suite::query).distinct().toList();
        if (!Isolation.isInside()) {
            return Isolation.rerunInside(
                    command.root().commandLine().getParseResult().originalArgs());
        }
        Report report = new Benchmark(name, new Suite(suite.tables(), queries), options).run();
        if (options.out != null) {
            report.write(options.out);
            System.out.printf("%nWrote %s%n", options.out);
        }
        if (!report.passed()) {
            throw new BenchException("A result differed from stock's, or a task failed.");
        }
        return 0;
    }
}
