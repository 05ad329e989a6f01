package dev.sluice.bench.command;

import dev.sluice.bench.measure.Rig;
import dev.sluice.bench.network.Link;
import dev.sluice.bench.report.Findings;
import dev.sluice.bench.suite.Query;
import dev.sluice.bench.suite.Suite;
import dev.sluice.bench.suite.TpchSuite;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "saturation", description = "Off, always and auto, with concurrent queries on one small agent.")
final class SaturationCommand extends MeasuringCommand {
    @Mixin
    Rounds rounds = new Rounds(2, Link.REFERENCE);

    @Option(
            names = "--queries",
            split = ",",
            paramLabel = "NAME",
            description = "TPC-H queries, measured in turn. Default: q6.")
    List<String> names = List.of("q6");

    @Option(names = "--clients", paramLabel = "N", description = "How many run the query at once. Default: 8.")
    int clients = 8;

    @Option(names = "--cpu", split = ",", paramLabel = "CORES", description = "The agent's sizes. Default: 0.25.")
    List<Double> cpus = List.of(0.25);

    SaturationCommand() {
        super(0.5);
    }

    @Override
    Suite prepare() {
        rounds.validate();
        Options.requireClients(clients);
        Options.requireCores(cpus);
        return TpchSuite.at(scale).only(names);
    }

    /** Otherwise the queries would wait in the engine's scheduler, and not at the agent. */
    @Override
    int taskSlots() {
        return clients * super.taskSlots();
    }

    @Override
    Findings measure(Rig rig, List<Query> queries) throws IOException {
        return new ModeContest(rig, rounds, cpus).measure(queries, clients);
    }
}
