package dev.sluice.bench.report;

import dev.sluice.bench.network.Link;
import dev.sluice.bench.report.ModeFigures.Runs;

/** Prints the three modes side by side, a line as each point finishes. */
public final class ModeTable {
    private static final String LINE = "%-7s %5s %21s %21s %21s %10s  %s%n";

    private ModeTable() {}

    public static void printHeading(Link link) {
        System.out.printf("%n%s%n", Text.heading(link));
        System.out.printf(LINE, "", "cpu", "off (min-max)", "always (min-max)", "auto (min-max)", "auto/best", "");
    }

    public static void print(ModeFigures point) {
        System.out.printf(
                LINE,
                point.name(),
                point.cpu(),
                time(point.off()),
                time(point.always()),
                time(point.auto()),
                Text.ratio(point.autoOverBest()),
                Text.verdict(point.verdict())
                        + "; auto: " + Text.units(point.auto().pushdown())
                        + "; always: " + Text.units(point.always().pushdown()));
    }

    public static void printWorst(ModeFigures point) {
        System.out.printf(
                "%nAt worst, auto took %s the time of the better other mode: %s, link %s, cpu %s.%n",
                Text.ratio(point.autoOverBest()), point.name(), point.link(), point.cpu());
    }

    private static String time(Runs runs) {
        return Text.withSpread(runs.ms(), runs.runsMs());
    }
}
