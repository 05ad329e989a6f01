package dev.sluice.bench.command;

import dev.sluice.bench.ProgressBar;
import dev.sluice.bench.measure.Comparison;
import dev.sluice.bench.measure.Comparison.Trial;
import dev.sluice.bench.measure.Rig;
import dev.sluice.bench.measure.Side;
import dev.sluice.bench.network.Link;
import dev.sluice.bench.report.EstimateFindings;
import dev.sluice.bench.report.EstimateFindings.PlannedQuery;
import dev.sluice.bench.report.Findings;
import dev.sluice.bench.report.ScanEstimate;
import dev.sluice.bench.report.Text;
import dev.sluice.bench.runner.Plan;
import dev.sluice.bench.runner.ScanReport;
import dev.sluice.bench.runner.Workload;
import dev.sluice.bench.suite.LogsSuite;
import dev.sluice.bench.suite.Query;
import dev.sluice.bench.suite.Suite;
import dev.sluice.bench.suite.SweepSuite;
import dev.sluice.bench.suite.TpchSuite;
import dev.sluice.testing.cluster.AgentSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "estimates", description = "Plan-time estimates against the truth, and what they cost.")
final class EstimatesCommand extends MeasuringCommand {
    private record Planning(Query query, double offMillis, Plan auto) {}

    @Option(
            names = "--queries",
            split = ",",
            paramLabel = "NAME",
            description = "Only these of the TPC-H and log queries.")
    List<String> names = List.of();

    @Option(
            names = "--link",
            paramLabel = "RATE",
            converter = Options.LinkConverter.class,
            description = "The link while planning. Default: 250mbit.")
    Link link = Link.REFERENCE;

    @Option(names = "--warmups", paramLabel = "N", description = "Runs of other scans beforehand. Default: 10.")
    int warmups = 10;

    EstimatesCommand() {
        super(0.5);
    }

    @Override
    Suite prepare() {
        Options.require(warmups >= 0, "--warmups must not be negative");
        Suite chosen = TpchSuite.at(scale).plus(LogsSuite.at(scale)).only(names);
        // The warm-up's table, without a query to measure.
        return chosen.plus(SweepSuite.at(scale, List.of()));
    }

    @Override
    Findings measure(Rig rig, List<Query> queries) throws IOException {
        AgentSet agents = rig.startAgents(Map.of());
        Side auto = Side.of("auto", "auto", agents);
        Side always = Side.of("always", "always", agents);
        warmUp(rig, queries, auto);

        // Every query is planned before any runs, since a run leaves feedback for the scans of later ones.
        rig.shape(link);
        List<Planning> plannings = new ArrayList<>();
        for (Query query : queries) {
            plannings.add(plan(rig, query, auto));
        }
        rig.shape(Link.UNSHAPED);

        System.out.printf("%n%-9s %-14s %10s %-10s %10s%n", "query", "table", "estimate", "source", "truth");
        List<PlannedQuery> judged = new ArrayList<>();
        for (Planning planning : plannings) {
            judged.add(judge(rig, planning, always));
        }
        EstimateFindings findings = EstimateFindings.of(judged);
        System.out.printf(
                Locale.ROOT,
                "%nWithin 2x: %d of %d scans (%.0f%%). Extra planning per scan: %.1f ms at the median.%n",
                findings.scansWithinTwofold(),
                findings.judgedScans(),
                100 * findings.shareWithinTwofold(),
                findings.medianExtraPlanningMs());
        return findings;
    }

    /** Sluice sees only scans that are not measured, so it learns nothing about those that are. */
    private void warmUp(Rig rig, List<Query> queries, Side auto) throws IOException {
        ProgressBar progress = new ProgressBar("Warming up", (long) warmups + queries.size());
        for (int round = 1; round <= warmups; round++) {
            String sql = SweepSuite.keeping(10.0 * round / warmups, scale).sql();
            rig.run(Workload.of(sql), auto);
            progress.advance(1);
        }
        for (Query query : queries) {
            rig.plan(query.sql(), Side.STOCK);
            progress.advance(1);
        }
        progress.finish();
    }

    /** Auto plans once only, since a second time could be answered from a cache. Off plans on either side of it. */
    private static Planning plan(Rig rig, Query query, Side auto) throws IOException {
        double before = rig.plan(query.sql(), Side.STOCK).millis();
        Plan plan = rig.plan(query.sql(), auto);
        double after = rig.plan(query.sql(), Side.STOCK).millis();
        return new Planning(query, (before + after) / 2, plan);
    }

    private static PlannedQuery judge(Rig rig, Planning planning, Side always) throws IOException {
        String name = planning.query().name();
        Trial trial = (query, side) -> rig.run(Workload.of(query.sql()), side);
        Comparison comparison = new Comparison(planning.query());
        comparison.measure(trial, List.of(Side.STOCK, always), 1);
        List<ScanReport> run = comparison.samples(always).get(0).outcome().scans();
        List<ScanEstimate> scans = planning.auto().scans().stream()
                .map(scan -> ScanEstimate.of(name, scan, run))
                .toList();
        scans.forEach(scan -> System.out.println(scan.describe()));
        System.out.printf(
                Locale.ROOT,
                "%-9s planned in %.0f ms, off in %.0f ms; %s%n",
                name,
                planning.auto().millis(),
                planning.offMillis(),
                Text.verdict(comparison.verdict()));
        return new PlannedQuery(name, planning.offMillis(), planning.auto().millis(), scans, comparison.verdict());
    }
}
