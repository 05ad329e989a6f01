package dev.sluice.hive.plan;

import static java.util.stream.Collectors.toList;

import dev.sluice.client.DeclinedException;
import dev.sluice.client.estimate.ScanDecider;
import dev.sluice.client.settings.ClientSettings;
import dev.sluice.client.settings.Mode;
import dev.sluice.estimator.Decision;
import dev.sluice.hive.read.StoredFormat;
import dev.sluice.hive.route.RouteDesc;
import dev.sluice.hive.translate.Translation;
import dev.sluice.protocol.Reason;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.exec.vector.VectorGroupByOperator;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDescUtils;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.LimitDesc;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.jspecify.annotations.Nullable;

/** Decides what to push for one scan, and changes nothing in Hive's plan. */
final class ScanPlanner {
    private final MapWork work;
    private final TableScanOperator scan;
    private final StoredFormat format;
    private final RouteDesc route;
    private final ScanChain chain;
    private final FilterParts filter;

    /** Notes of what is pushed, which count only once the scan is. */
    private final List<String> pushed = new ArrayList<>();

    ScanPlanner(MapWork work, TableScanOperator scan, StoredFormat format, RouteDesc route) throws DeclinedException {
        this.work = work;
        this.scan = scan;
        this.format = format;
        this.route = route;
        chain = new ScanChain(scan);
        filter = new FilterParts(scan, () -> new Translation(work.getVectorizedRowBatchCtx(), format.format), route);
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
            if (settings.mode() == Mode.AUTO && !filter.discardsRows()) {
                throw new DeclinedException(
                        Reason.NOTHING_TO_DISCARD, "no selective filter, aggregate or limit to push");
            }
        }
        PlannedTable table = new PlannedTable(work, scan, format, translation, settings, hive);
        if (settings.mode() == Mode.AUTO) {
            Decision decision = ScanDecider.shared()
                    .decide(table, settings, HiveConf.getVar(hive, HiveConf.ConfVars.HIVE_QUERY_ID));
            route.note(decision.toString());
            Reason declinedAs = decision.declinedAs();
            if (declinedAs != null) {
                throw new DeclinedException(declinedAs, "by the estimate");
            }
        }
        route.push(table.pushedScan(), translation, skipped);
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
                    + aggregate.getKeys().stream()
                            .map(ExprNodeDesc::getExprString)
                            .collect(toList()));
            pushed.add("PushedAggregates: "
                    + aggregate.getAggregators().stream()
                            .map(AggregationDesc::getExprString)
                            .collect(toList()));
            return translation;
        } catch (DeclinedException e) {
            route.noteNotPushed(e, "aggregate");
            return null;
        }
    }

    private @Nullable Translation firstRows() throws DeclinedException {
        LimitDesc limit = chain.limit();
        ReduceSinkDesc topN = chain.topN();
        boolean isDeterministic = chain.projections.stream()
                .flatMap(projection -> projection.getColList().stream())
                .allMatch(ExprNodeDescUtils::isDeterministic);
        if ((limit == null && topN == null) || !isDeterministic) {
            return null;
        }
        Translation translation = rows();
        if (limit != null) {
            long rows = (long) limit.getLimit() + (limit.getOffset() == null ? 0 : limit.getOffset());
            // Hive writes an OFFSET without a LIMIT as a negative limit.
            if (limit.getLimit() <= 0) {
                return null;
            }
            translation.addLimit(rows);
            pushed.add("PushedLimit: " + rows);
        } else if (topN != null) {
            try {
                translation.addTopN(chain.projections, topN);
            } catch (DeclinedException e) {
                route.noteNotPushed(e, "top-N");
                return null;
            }
            pushed.add("PushedTopN: " + topN.getTopN());
        }
        return translation;
    }

    private Translation rows() throws DeclinedException {
        Translation translation = filtered();
        translation.addColumns(skipsFilter() ? chain.usedColumns : new LinkedHashSet<>(scan.getNeededColumns()));
        return translation;
    }

    /** Otherwise Hive's whole filter runs again on the served rows. */
    private boolean skipsFilter() {
        return chain.startsWithFilter && filter.isWhole();
    }

    private Translation filtered() throws DeclinedException {
        Translation translation = new Translation(work.getVectorizedRowBatchCtx(), format.format);
        translation.addFilter(filter.branches);
        return translation;
    }
}
