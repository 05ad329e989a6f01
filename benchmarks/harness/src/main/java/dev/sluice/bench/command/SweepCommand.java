package dev.sluice.bench.command;

import dev.sluice.bench.measure.Rig;
import dev.sluice.bench.network.Link;
import dev.sluice.bench.report.Findings;
import dev.sluice.bench.report.ModeFindings;
import dev.sluice.bench.report.SweepPlot;
import dev.sluice.bench.suite.Query;
import dev.sluice.bench.suite.Suite;
import dev.sluice.bench.suite.SweepSuite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "sweep", description = "Off, always and auto, on a scan that keeps ever more of its rows.")
final class SweepCommand extends MeasuringCommand {
    @Mixin
    Rounds rounds = new Rounds(1, Link.REFERENCE, new Link("1gbit"), Link.UNSHAPED);

    @Option(
            names = "--points",
            split = ",",
            paramLabel = "PERCENT",
            description = "The shares of the rows to keep. Default: 0.01,0.1,1,10,30,100.")
    List<Double> percents = List.of(0.01, 0.1, 1.0, 10.0, 30.0, 100.0);

    @Option(names = "--cpu", split = ",", paramLabel = "CORES", description = "The agent's sizes. Default: 0.25,1.")
    List<Double> cpus = List.of(0.25, 1.0);

    @Option(names = "--plot", paramLabel = "FILE", description = "Draw the figures there as SVG.")
    @Nullable
    Path plot;

    SweepCommand() {
        super(0.5);
    }

    @Override
    Suite prepare() {
        rounds.validate();
        Options.require(
                percents.stream().allMatch(percent -> percent > 0 && percent <= 100),
                "--points must be above 0 and at most 100");
        Options.requireCores(cpus);
        Options.requireWritable("--plot", plot);
        percents = percents.stream().distinct().sorted().toList();
        return SweepSuite.at(scale, percents);
    }

    @Override
    Findings measure(Rig rig, List<Query> queries) throws IOException {
        ModeFindings findings = new ModeContest(rig, rounds, cpus).measure(queries, 1);
        if (plot != null) {
            Files.writeString(plot, SweepPlot.draw(percents, findings.points()));
            System.out.println("Wrote " + plot);
        }
        return findings;
    }
}
