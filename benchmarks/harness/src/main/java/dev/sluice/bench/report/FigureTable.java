package dev.sluice.bench.report;

import dev.sluice.bench.measure.Verdict;
import dev.sluice.bench.network.Link;
import dev.sluice.bench.runner.Pushdown;
import java.util.ArrayList;
import java.util.List;

/** Prints a suite's figures, a line as each query finishes. */
public final class FigureTable {
    private static final String LINE = "%-9s %-9s %21s %21s %8s %12s %12s  %s%n";

    private FigureTable() {}

    public static void printHeading(Link link) {
        System.out.printf("%n%s%n", Text.heading(link));
        System.out.printf(
                LINE, "query", "agent", "stock (min-max)", "Sluice (min-max)", "speedup", "stock", "Sluice", "");
    }

    public static void print(QueryFigures query, Verdict verdict, Pushdown pushdown) {
        List<String> notes = new ArrayList<>(List.of(Text.verdict(verdict), Text.units(pushdown)));
        if (query.controlRatio() != null) {
            notes.add("control " + Text.ratio(query.controlRatio()));
        }
        if (query.agentKills() > 0) {
            notes.add("agent kills: " + query.agentKills());
        }
        System.out.printf(
                LINE,
                query.name(),
                query.agent(),
                Text.withSpread(query.stockMs(), query.stockRunsMs()),
                Text.withSpread(query.sluiceMs(), query.sluiceRunsMs()),
                Text.ratio(query.speedup()),
                Text.bytes((double) query.stockBytes()),
                Text.bytes((double) query.sluiceBytes()),
                String.join("; ", notes) + betweenDataNodes(query.peerBytes()));
    }

    public static void print(LinkSummary summary) {
        System.out.printf(
                LINE,
                "total",
                summary.agent(),
                Text.seconds((double) summary.stockMs()),
                Text.seconds((double) summary.sluiceMs()),
                Text.ratio(summary.totalSpeedup()),
                Text.bytes((double) summary.stockBytes()),
                Text.bytes((double) summary.sluiceBytes()),
                "over all runs " + Text.ratio(summary.allRunsSpeedup())
                        + "; geometric mean " + Text.ratio(summary.geometricMeanSpeedup())
                        + betweenDataNodes(summary.peerBytes()));
    }

    private static String betweenDataNodes(long bytes) {
        return bytes == 0 ? "" : "; " + Text.bytes((double) bytes) + " between DataNodes";
    }
}
