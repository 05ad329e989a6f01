package dev.sluice.bench.demo;

import dev.sluice.bench.measure.Comparison;
import dev.sluice.bench.measure.Comparison.Trial;
import dev.sluice.bench.measure.Sample;
import dev.sluice.bench.measure.Side;
import dev.sluice.bench.measure.Testbed;
import dev.sluice.bench.report.Text;
import dev.sluice.bench.runner.Pushdown;
import dev.sluice.bench.suite.Query;
import dev.sluice.testing.cluster.AgentSet;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs queries with Sluice off and on, and tells a newcomer what happened. */
final class Demo {
    private static final int WARMUPS = 3;
    private static final int PAIRS = 3;
    private static final int ROWS_SHOWN = 5;
    private static final String LINE = "%-12s %9s %9s %8s %12s %12s  %s%n";

    private final Testbed testbed;
    private final AgentSet agents;
    private final Side sluice;

    Demo(Testbed testbed) throws IOException {
        this.testbed = testbed;
        this.agents = testbed.addAgents();
        this.sluice = Side.of("sluice", "auto", agents);
    }

    /** Returns whether every result was the same. */
    boolean show(List<Query> queries, boolean showRows) throws IOException {
        for (Query query : queries) {
            testbed.runner().validate(query.sql());
        }
        // As many threads as Spark has: a query that is all decompression would otherwise lose half its cores.
        agents.agents().get(0).start(Map.of("cpu", "2"));
        Trial trial = (query, side) -> testbed.run(query.sql(), side);
        List<Side> sides = List.of(Side.STOCK, sluice);
        List<Comparison> comparisons = queries.stream().map(Comparison::new).toList();
        Comparison.warmUp(comparisons, trial, sides, WARMUPS);

        System.out.printf("%n" + LINE, "", "time off", "time on", "speedup", "moved off", "moved on", "");
        for (Comparison comparison : comparisons) {
            comparison.measure(trial, sides, PAIRS);
            printFigures(comparison);
            printRemarks(comparison, showRows);
            if (showRows) {
                printRows(comparison);
            }
        }
        System.out.printf("""

                Medians of %d runs with Sluice off and on. "Moved" is what Spark received from storage.
                On loopback the gain is not from the network: it is work that Spark no longer does.
                To measure over a network link, run: sudo ./sluice bench tpch
                """, PAIRS);
        return comparisons.stream().allMatch(comparison -> comparison.verdict().sameResult());
    }

    private void printFigures(Comparison comparison) {
        System.out.printf(
                LINE,
                comparison.query().name(),
                Text.seconds(comparison.median(Side.STOCK, Sample::millis)),
                Text.seconds(comparison.median(sluice, Sample::millis)),
                Text.ratio(comparison.speedup(sluice)),
                Text.bytes(comparison.median(Side.STOCK, Sample::bytes)),
                Text.bytes(comparison.median(sluice, Sample::bytes)),
                Text.verdict(comparison.verdict()));
    }

    private void printRemarks(Comparison comparison, boolean always) {
        if (!comparison.verdict().sameResult()) {
            System.out.println(
                    "  A query with rand(), the current time, or LIMIT without ORDER BY may differ by itself.");
        }
        Pushdown pushdown = comparison.pushdown(sluice);
        boolean hasReasons =
                !pushdown.unitsHandedBack().isEmpty() || !pushdown.notPushed().isEmpty();
        if (pushdown.unitsServed() == 0 && !hasReasons) {
            System.out.println("  Nothing was pushed: Spark had no row group to read for this query.");
        } else if (hasReasons || always) {
            String lead = pushdown.unitsServed() == 0 ? "  Nothing was pushed. Row groups: " : "  Row groups: ";
            System.out.println(lead + Text.units(pushdown) + (hasReasons ? ". See docs/reasons.md" : ""));
        }
    }

    private void printRows(Comparison comparison) {
        List<List<@Nullable Object>> rows = comparison
                .samples(sluice)
                .get(0)
                .outcome()
                .answers()
                .get(0)
                .result()
                .rows();
        System.out.printf("%nRows: %,d%s%n", rows.size(), rows.size() > ROWS_SHOWN ? ", of which the first are" : "");
        rows.stream()
                .limit(ROWS_SHOWN)
                .map(row -> row.stream().map(String::valueOf).collect(Collectors.joining(" | ", "  ", "")))
                .forEach(System.out::println);
    }
}
