package dev.sluice.scan.filter;

import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Expressions;
import dev.sluice.protocol.Failures;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.Types;
import dev.sluice.scan.expression.Analysis;
import dev.sluice.scan.expression.Compiler;
import dev.sluice.scan.expression.Evaluator;
import dev.sluice.scan.format.ColumnStatistics;
import dev.sluice.scan.format.UnitColumn;
import dev.sluice.scan.join.JoinCondition;
import dev.sluice.scan.vector.Selection;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The conjuncts that statistics leave open for one unit, run cheapest and most selective first. Those that may fail
 * run last, in the engine's order, so that whatever guards them has run before.
 */
public final class Filter {
    private static final int BATCHES_BETWEEN_SORTS = 8;

    private final List<Conjunct> movable = new ArrayList<>();
    private final List<Evaluator> last = new ArrayList<>();
    private final RowRanges excluded;
    private final long rowCount;
    private final JoinFilters joins;
    private int batches;

    private Filter(RowRanges excluded, long rowCount) {
        this.excluded = excluded;
        this.rowCount = rowCount;
        joins = new JoinFilters(rowCount);
    }

    /** Null if no row of the unit can survive. */
    public static @Nullable Filter plan(
            List<Expression> conjuncts, List<UnitColumn> columns, long rowCount, Compiler compiler) {
        List<ColumnStatistics> statistics =
                columns.stream().map(UnitColumn::statistics).toList();
        // Conjuncts over the same columns run as one. For a dictionary column, that is one look-up for all of them.
        Map<BitSet, List<Expression>> byColumns = new LinkedHashMap<>();
        List<Expression> fallible = new ArrayList<>();
        for (Expression conjunct : conjuncts) {
            if (Failures.mayFail(conjunct)) {
                fallible.add(conjunct);
                continue;
            }
            Verdict verdict = Verdict.of(conjunct, statistics);
            if (verdict == Verdict.NONE) {
                return null;
            }
            if (verdict == Verdict.SOME) {
                byColumns
                        .computeIfAbsent(Analysis.columns(conjunct), used -> new ArrayList<>())
                        .add(conjunct);
            }
        }
        RowRanges excluded = IndexPruner.exclude(
                byColumns.values().stream().flatMap(List::stream).toList(), columns, rowCount);
        if (excluded.firstOutside(0) >= rowCount) {
            return null;
        }
        Filter filter = new Filter(excluded, rowCount);
        byColumns.forEach((used, group) -> {
            Expression all = group.size() == 1 ? group.get(0) : Expressions.call(Function.AND, Types.BOOLEAN, group);
            double cost = Conjunct.BASE_COST + Conjunct.decodingCost(used, columns, rowCount);
            filter.movable.add(new Conjunct(compiler.compile(all), cost));
        });
        fallible.forEach(conjunct -> filter.last.add(compiler.compile(conjunct)));
        return filter;
    }

    /** Called at most once, before any row is filtered. The result goes on counting what the join filters do. */
    public JoinFilters addJoinFilters(List<JoinCondition> conditions, List<UnitColumn> columns, Compiler compiler) {
        joins.plan(conditions, columns, compiler);
        movable.addAll(joins.conjuncts);
        return joins;
    }

    public boolean keepsEveryRow() {
        return movable.isEmpty() && last.isEmpty();
    }

    /** The first row from this one on that may survive, or the unit's row count. */
    public long nextCandidate(long row) {
        long next = row;
        long previous;
        do {
            previous = next;
            next = joins.skipFrom(Math.min(excluded.firstOutside(next), rowCount));
        } while (next != previous);
        for (Conjunct conjunct : movable) {
            if (conjunct.rejectsWholeUnit()) {
                return rowCount;
            }
        }
        return next;
    }

    public void apply(Selection rows) {
        if (batches++ % BATCHES_BETWEEN_SORTS == 0) {
            movable.sort(Comparator.comparingDouble(Conjunct::costPerRejectedRow));
            movable.forEach(Conjunct::fadeHistory);
        }
        for (int i = 0; i < movable.size() && rows.count() > 0; i++) {
            movable.get(i).apply(rows);
        }
        for (int i = 0; i < last.size() && rows.count() > 0; i++) {
            last.get(i).select(rows);
        }
    }
}
