package dev.sluice.bench.report;

import dev.sluice.bench.network.Link;
import dev.sluice.bench.runner.Pushdown;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** Prints a benchmark's figures, a line as each query finishes. */
public final class FigureTable {
    private static final String LINE = "%-9s %21s %21s %8s %12s %12s  %s%n";

    private FigureTable() {}

    public static void printHeading(Link link) {
        System.out.printf(
                "%n%s%n",
                link.isShaped() ? "Link: " + link.rate() : "Link: unshaped. A gain here is not from the network.");
        System.out.printf(LINE, "query", "stock (min-max)", "Sluice (min-max)", "speedup", "stock", "Sluice", "");
    }

    public static void print(QueryFigures query, Pushdown pushdown) {
        List<String> notes = new ArrayList<>(List.of(Text.verdict(query.sameResult()), Text.units(pushdown)));
        if (query.controlRatio() != null) {
            notes.add("control " + Text.ratio(query.controlRatio()));
        }
        if (query.agentKills() > 0) {
            notes.add("agent kills: " + query.agentKills());
        }
        if (query.failedTasks() > 0) {
            notes.add("FAILED TASKS: " + query.failedTasks());
        }
        if (query.difference() != null) {
            notes.add(query.difference());
        }
        System.out.printf(
                LINE,
                query.name(),
                withSpread(query.stockMs(), query.stockRunsMs()),
                withSpread(query.sluiceMs(), query.sluiceRunsMs()),
                Text.ratio(query.speedup()),
                Text.bytes((double) query.stockBytes()),
                Text.bytes((double) query.sluiceBytes()),
                String.join("; ", notes));
    }

    public static void print(LinkSummary summary) {
        System.out.printf(
                LINE,
                "all",
                Text.seconds((double) summary.stockMs()),
                Text.seconds((double) summary.sluiceMs()),
                Text.ratio(summary.geometricMeanSpeedup()),
                Text.bytes((double) summary.stockBytes()),
                Text.bytes((double) summary.sluiceBytes()),
                "sums, and the geometric mean of the speedups");
    }

    private static String withSpread(long median, List<Long> runs) {
        return String.format(
                Locale.ROOT,
                "%s (%.2f-%.2f)",
                Text.seconds((double) median),
                Collections.min(runs) / 1e3,
                Collections.max(runs) / 1e3);
    }
}
