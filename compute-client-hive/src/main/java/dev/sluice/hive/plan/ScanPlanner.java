package dev.sluice.hive.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.sluice.client.DeclinedException;
import dev.sluice.client.estimate.ScanDecider;
import dev.sluice.client.settings.ClientSettings;
import dev.sluice.client.settings.Mode;
import dev.sluice.estimator.Decision;
import dev.sluice.hive.join.KeySource;
import dev.sluice.hive.read.StoredFormat;
import dev.sluice.hive.route.RouteDesc;
import dev.sluice.hive.translate.Projection;
import dev.sluice.hive.translate.Translation;
import dev.sluice.hive.version.Getters;
import dev.sluice.hive.version.HiveVersions;
import dev.sluice.protocol.Limits;
import dev.sluice.protocol.Reason;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.exec.vector.VectorGroupByOperator;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDescUtils;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.jspecify.annotations.Nullable;

/** Decides what to push for one scan, and changes nothing in Hive's plan. */
final class ScanPlanner {
    private final Vertex vertex;
    private final TableScanOperator scan;
    private final StoredFormat format;
    private final RouteDesc route;
    private final ScanChain chain;
    private final FilterParts filter;

    private final List<KeySource> keySources = new ArrayList<>();

    /** Notes of what is pushed, which count only once the scan is. */
    private final List<String> pushed = new ArrayList<>();

    ScanPlanner(Vertex vertex, TableScanOperator scan, StoredFormat format, RouteDesc route) throws DeclinedException {
        this.vertex = vertex;
        this.scan = scan;
        this.format = format;
        this.route = route;
        chain = new ScanChain(scan);
        filter = new FilterParts(scan, this::newTranslation, route);
    }

    void plan(ClientSettings settings, Configuration hive) throws DeclinedException, IOException {
        if (!filter.branches.isEmpty()) {
            pushed.add("PushedFilters: " + filter.describe());
        }
        Translation translation = aggregate();
        int skipped = chain.length + 1;
        if (translation == null) {
            skipped = skipsFilter() ? 1 : 0;
            translation = filter.isWhole() ? firstRows() : null;
        }
        if (translation == null) {
            translation = rows();
            addJoinFilters(translation, settings.mode() == Mode.ALWAYS);
            if (settings.mode() == Mode.AUTO && !filter.discardsRows() && keySources.isEmpty()) {
                throw new DeclinedException(
                        Reason.NOTHING_TO_DISCARD, "no selective filter, aggregate or limit to push");
            }
        }
        ScanChecks.requireKnownTimestampRules(format, translation.fragment(), hive);
        PlannedTable table = new PlannedTable(vertex.work, scan, format, translation, settings, hive);
        if (settings.mode() == Mode.AUTO) {
            Decision decision = ScanDecider.shared().decide(table, settings, HiveVersions.queryId(hive));
            route.note(decision.toString());
            Reason declinedAs = decision.declinedAs();
            if (declinedAs != null) {
                throw new DeclinedException(declinedAs, "by the estimate");
            }
        }
        route.push(table.pushedScan(), translation, keySources, skipped);
        pushed.forEach(route::note);
    }

    private @Nullable Translation aggregate() {
        VectorGroupByOperator operator = chain.partialAggregate();
        if (operator == null) {
            return null;
        }
        GroupByDesc aggregate = operator.getConf();
        try {
            if (!filter.isWhole() || aggregate.isGroupingSetsPresent()) {
                throw new DeclinedException(
                        Reason.UNSUPPORTED_AGGREGATE,
                        filter.isWhole() ? "grouping sets" : "part of the filter stays in Hive");
            }
            Translation translation = filtered();
            translation.addAggregate(chain.projections, operator);
            pushed.add("PushedKeys: "
                    + Getters.keys(aggregate).stream()
                            .map(ExprNodeDesc::getExprString)
                            .collect(toList()));
            pushed.add("PushedAggregates: "
                    + Getters.measures(aggregate).stream()
                            .map(AggregationDesc::getExprString)
                            .collect(toList()));
            return translation;
        } catch (DeclinedException e) {
            route.noteNotPushed(e, "aggregate");
            return null;
        }
    }

    private @Nullable Translation firstRows() throws DeclinedException {
        long limit = chain.limit();
        long topN = chain.topN(vertex);
        boolean isDeterministic = chain.projections.stream()
                .flatMap(projection -> projection.expressions().stream())
                .allMatch(ExprNodeDescUtils::isDeterministic);
        if ((limit == 0 && topN == 0) || !isDeterministic) {
            return null;
        }
        Translation translation = rows();
        if (limit > 0) {
            translation.addLimit(limit);
            pushed.add("PushedLimit: " + limit);
            return translation;
        }
        try {
            translation.addTopN(chain.projections, requireNonNull(chain.sink()), topN);
        } catch (DeclinedException e) {
            route.noteNotPushed(e, "top-N");
            return null;
        }
        pushed.add("PushedTopN: " + topN);
        return translation;
    }

    private void addJoinFilters(Translation translation, boolean takesWholeTables) {
        List<String> names = new ArrayList<>();
        for (JoinKeys.Key key : new JoinKeys(vertex, takesWholeTables, route).of(scan)) {
            String name = Projection.describe(key.expression, key.before);
            try {
                if (keySources.size() < Limits.MAX_JOIN_FILTERS) {
                    // The trial keeps the columns of a declined key out of the real fragment.
                    newTranslation().addJoinKey(key.before, key.expression);
                    translation.addJoinKey(key.before, key.expression);
                    keySources.add(key.source);
                    names.add(name + " IN " + key.source);
                }
            } catch (DeclinedException e) {
                route.noteNotPushed(e, "join filter on " + name);
            }
        }
        if (!names.isEmpty()) {
            pushed.add("PushedJoinFilters: " + names);
        }
    }

    private Translation rows() throws DeclinedException {
        Translation translation = filtered();
        Set<List<String>> columns = new LinkedHashSet<>(chain.usedColumns);
        if (!skipsFilter()) {
            columns.addAll(chain.filteredColumns);
        }
        translation.addColumns(columns);
        return translation;
    }

    /** Otherwise Hive's whole filter runs again on the served rows. */
    private boolean skipsFilter() {
        return chain.startsWithFilter && filter.isWhole();
    }

    private Translation filtered() throws DeclinedException {
        Translation translation = newTranslation();
        translation.addFilter(filter.branches);
        return translation;
    }

    private Translation newTranslation() {
        return new Translation(vertex.work.getVectorizedRowBatchCtx(), format.format);
    }
}
