package dev.sluice.bench.command;

import picocli.CommandLine.Command;

/** {@code ./sluice bench}. The launcher itself starts {@code scan}, which is a program of its own. */
@Command(
        name = "bench",
        description = "Compares an engine with and without Sluice over a shaped link. Needs root.",
        subcommands = {
            SuiteCommand.Tpch.class,
            SuiteCommand.Logs.class,
            SweepCommand.class,
            SaturationCommand.class,
            EstimatesCommand.class,
            QuotaCommand.class
        },
        footer = "  scan        The scan engine alone, per core, beside other readers.")
public final class BenchCommand {}
