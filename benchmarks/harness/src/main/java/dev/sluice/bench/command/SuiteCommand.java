package dev.sluice.bench.command;

import dev.sluice.bench.measure.AgentState;
import dev.sluice.bench.measure.AgentsInState;
import dev.sluice.bench.measure.Rig;
import dev.sluice.bench.measure.Topology;
import dev.sluice.bench.network.Link;
import dev.sluice.bench.report.Findings;
import dev.sluice.bench.suite.LogsSuite;
import dev.sluice.bench.suite.Query;
import dev.sluice.bench.suite.Suite;
import dev.sluice.bench.suite.TpchSuite;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.DoubleFunction;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A suite's queries, stock against Sluice. */
abstract class SuiteCommand extends MeasuringCommand {
    @Command(name = "tpch", description = "The 22 TPC-H queries, named q1 to q22.")
    static final class Tpch extends SuiteCommand {
        Tpch() {
            super(TpchSuite::at);
        }
    }

    @Command(name = "logs", description = "Searches and summaries over a log table of 30 columns.")
    static final class Logs extends SuiteCommand {
        Logs() {
            super(LogsSuite::at);
        }
    }

    enum Mode {
        AUTO,
        ALWAYS
    }

    enum Layout {
        SINGLE,
        THREE,
        LOCAL
    }

    private final DoubleFunction<Suite> suiteAtScale;

    @Mixin
    Rounds rounds = new Rounds(2, Link.REFERENCE);

    @Option(names = "--queries", split = ",", paramLabel = "NAME", description = "Only these, such as q1,q6.")
    List<String> names = List.of();

    @Option(names = "--control", description = "Also measure stock against stock, to show the noise.")
    boolean control;

    @Option(
            names = "--agent",
            split = ",",
            paramLabel = "STATE",
            description = "running (the default), on-one (DataNode only), stopped, frozen, killed (in mid-query) or"
                    + " hand-back (of every unit). Several share one stock side.")
    List<AgentState> states = List.of(AgentState.RUNNING);

    @Option(names = "--mode", paramLabel = "MODE", description = "sluice.mode: auto (the default) or always.")
    Mode mode = Mode.AUTO;

    @Option(
            names = "--layout",
            paramLabel = "NAME",
            description = "single (the default), three (DataNodes, with files of several blocks) or local (three, on"
                    + " the engine's own host; needs --link none).")
    Layout layout = Layout.SINGLE;

    @Option(names = "--block-size", paramLabel = "MIB", description = "With three DataNodes. Default: 16.")
    int blockMebibytes = 16;

    @Option(names = "--replication", paramLabel = "N", description = "With three DataNodes. Default: 1.")
    int replication = 1;

    SuiteCommand(DoubleFunction<Suite> suiteAtScale) {
        super(2);
        this.suiteAtScale = suiteAtScale;
    }

    @Override
    Suite prepare() {
        rounds.validate();
        Options.require(blockMebibytes >= 1 && blockMebibytes <= 1_024, "--block-size must be from 1 to 1024");
        Options.require(replication >= 1 && replication <= 3, "--replication must be from 1 to 3");
        Options.require(
                layout != Layout.LOCAL || rounds.links.equals(List.of(Link.UNSHAPED)),
                "--layout local has no link to shape: add --link none");
        Options.require(
                layout != Layout.SINGLE || !states.contains(AgentState.ON_ONE),
                "--agent on-one needs several DataNodes: add --layout three");
        // Its buffer size, and the lesson that no scan pays, would reach the other sides.
        Options.require(
                states.size() == 1 || !states.contains(AgentState.HAND_BACK),
                "--agent hand-back must be measured by itself");
        return suiteAtScale.apply(scale).only(names);
    }

    @Override
    Topology topology() {
        return layout == Layout.SINGLE
                ? Topology.SINGLE
                : Topology.three(blockMebibytes, replication, layout == Layout.LOCAL);
    }

    @Override
    Findings measure(Rig rig, List<Query> queries) throws IOException {
        List<AgentsInState> contenders = new ArrayList<>();
        for (AgentState state : new LinkedHashSet<>(states)) {
            contenders.add(new AgentsInState(state, Options.lowerCase(mode), rig));
        }
        return new SuiteRun(rig, contenders, rounds, control).measure(queries);
    }
}
