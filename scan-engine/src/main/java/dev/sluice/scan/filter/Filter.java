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

    /** What a conjunct costs for a row apart from decoding, in the time of decoding one stored byte. */
    private static final double BASE_COST = 3;

    private final List<Conjunct> movable = new ArrayList<>();
    private final List<Evaluator> last = new ArrayList<>();
    private final RowRanges excluded;
    private final long rowCount;
    private int batches;

    private Filter(RowRanges excluded, long rowCount) {
        this.excluded = excluded;
        this.rowCount = rowCount;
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
            double storedBytes = used.stream()
                    .mapToDouble(column -> (double) columns.get(column).storedBytes())
                    .sum();
            filter.movable.add(new Conjunct(compiler.compile(all), BASE_COST + storedBytes / (double) rowCount));
        });
        fallible.forEach(conjunct -> filter.last.add(compiler.compile(conjunct)));
        return filter;
    }

    public boolean keepsEveryRow() {
        return movable.isEmpty() && last.isEmpty();
    }

    /** The first row from this one on that may survive, or the unit's row count. */
    public long nextCandidate(long row) {
        for (Conjunct conjunct : movable) {
            if (conjunct.predicate.rejectsWholeUnit()) {
                return rowCount;
            }
        }
        return Math.min(excluded.firstOutside(row), rowCount);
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

    private static final class Conjunct {
        private final Evaluator predicate;
        private final double costPerRow;
        private double rowsSeen;
        private double rowsRejected;

        Conjunct(Evaluator predicate, double costPerRow) {
            this.predicate = predicate;
            this.costPerRow = costPerRow;
        }

        void apply(Selection rows) {
            int before = rows.count();
            predicate.select(rows);
            rowsSeen += before;
            rowsRejected += before - rows.count();
        }

        /** With nothing seen yet, half the rows are taken to be rejected. */
        double costPerRejectedRow() {
            return costPerRow * (rowsSeen + 2) / (rowsRejected + 1);
        }

        /** Lets the order follow data that changes along the unit. */
        void fadeHistory() {
            rowsSeen *= 0.75;
            rowsRejected *= 0.75;
        }
    }
}
