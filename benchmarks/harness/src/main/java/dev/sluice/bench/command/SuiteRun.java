package dev.sluice.bench.command;

import dev.sluice.bench.measure.AgentsInState;
import dev.sluice.bench.measure.Comparison;
import dev.sluice.bench.measure.Comparison.Trial;
import dev.sluice.bench.measure.Rig;
import dev.sluice.bench.measure.Side;
import dev.sluice.bench.network.Link;
import dev.sluice.bench.report.FigureTable;
import dev.sluice.bench.report.LinkSummary;
import dev.sluice.bench.report.QueryFigures;
import dev.sluice.bench.report.SuiteFindings;
import dev.sluice.bench.runner.Workload;
import dev.sluice.bench.suite.Query;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Times queries on stock, and on one side for each state of the agents. */
final class SuiteRun {
    private record Counts(AgentsInState contender, long peerBytes, int kills) {}

    private final Rig rig;
    private final List<AgentsInState> contenders;
    private final Rounds rounds;
    private final boolean control;
    private final List<Side> sides = new ArrayList<>(List.of(Side.STOCK));
    private final List<LinkSummary> summaries = new ArrayList<>();
    private final List<QueryFigures> figures = new ArrayList<>();

    SuiteRun(Rig rig, List<AgentsInState> contenders, Rounds rounds, boolean control) {
        this.rig = rig;
        this.contenders = contenders;
        this.rounds = rounds;
        this.control = control;
        contenders.forEach(contender -> sides.add(contender.side()));
    }

    SuiteFindings measure(List<Query> queries) throws IOException {
        Trial trial = (query, side) -> rig.run(Workload.of(query.sql()), side);
        List<Comparison> comparisons = queries.stream().map(Comparison::new).toList();
        Comparison.warmUp(comparisons, trial, sides, rounds.warmups);
        if (control) {
            sides.add(Side.CONTROL);
        }
        try {
            for (AgentsInState contender : contenders) {
                contender.beginMeasuring();
                trial = contender.around(trial);
            }
            for (Link link : rounds.links) {
                measureLink(link, comparisons, trial);
            }
        } finally {
            for (AgentsInState contender : contenders) {
                contender.endMeasuring();
            }
        }
        return new SuiteFindings(summaries, figures);
    }

    private void measureLink(Link link, List<Comparison> comparisons, Trial trial) throws IOException {
        rig.shape(link);
        FigureTable.printHeading(link);
        List<QueryFigures> onLink = new ArrayList<>();
        for (Comparison comparison : comparisons) {
            onLink.addAll(measureQuery(link, comparison, trial));
        }
        for (AgentsInState contender : contenders) {
            LinkSummary summary = LinkSummary.of(onLink.stream()
                    .filter(query -> query.agent().equals(contender.side().name()))
                    .toList());
            FigureTable.print(summary);
            summaries.add(summary);
        }
        figures.addAll(onLink);
    }

    private List<QueryFigures> measureQuery(Link link, Comparison comparison, Trial trial) throws IOException {
        List<Counts> earlier = new ArrayList<>();
        for (AgentsInState contender : contenders) {
            earlier.add(new Counts(contender, contender.peerBytes(), contender.kills()));
        }
        comparison.measure(trial, sides, rounds.pairs);
        List<QueryFigures> measured = new ArrayList<>();
        for (Counts before : earlier) {
            AgentsInState contender = before.contender();
            long peerBytes = (contender.peerBytes() - before.peerBytes()) / rounds.pairs;
            QueryFigures query =
                    QueryFigures.of(comparison, contender.side(), link, peerBytes, contender.kills() - before.kills());
            FigureTable.print(query, comparison.verdict(), comparison.pushdown(contender.side()));
            measured.add(query);
        }
        return measured;
    }
}
