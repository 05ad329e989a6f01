package dev.sluice.scan.filter;

import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Failures;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.Value;
import dev.sluice.scan.expression.Analysis;
import dev.sluice.scan.expression.Compiler;
import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.format.ColumnStatistics;
import dev.sluice.scan.format.UnitColumn;
import dev.sluice.scan.join.JoinCondition;
import dev.sluice.scan.join.KeyMatcher;
import java.util.ArrayList;
import java.util.List;

/** The join filters of one unit: the rows that statistics rule out for them, and the conjuncts that test the rest. */
public final class JoinFilters {
    final List<JoinConjunct> conjuncts = new ArrayList<>();

    private final RowRanges excluded = new RowRanges();
    private final long rowCount;
    private long rowsSkipped;
    private int unusable;

    JoinFilters(long rowCount) {
        this.rowCount = rowCount;
    }

    /** A filter that cannot be set up is dropped, and never the reason for a hand-back. */
    void plan(List<JoinCondition> conditions, List<UnitColumn> columns, Compiler compiler) {
        List<ColumnStatistics> statistics =
                columns.stream().map(UnitColumn::statistics).toList();
        if (!conditions.stream().allMatch(join -> join.mayMatch(Verdict.statistics(bareKey(join), statistics)))) {
            excluded.add(0, rowCount);
        }
        for (JoinCondition join : conditions) {
            try {
                if (!rejectEveryRow() && !join.mustMatch(Verdict.statistics(bareKey(join), statistics))) {
                    excludeZones(join, columns);
                    addConjunct(join, columns, compiler);
                }
                unusable += join.degraded() ? 1 : 0;
            } catch (HandBackException e) {
                unusable++;
            }
        }
    }

    /** As far as statistics and indexes tell. */
    public boolean rejectEveryRow() {
        return excluded.firstOutside(0) >= rowCount;
    }

    public long rowsRejected() {
        return rejectEveryRow()
                ? rowCount
                : rowsSkipped
                        + conjuncts.stream()
                                .mapToLong(JoinConjunct::rowsRejected)
                                .sum();
    }

    public int dropped() {
        return unusable
                + (int) conjuncts.stream().filter(JoinConjunct::wasDropped).count();
    }

    /** Returns the first row from this one on that may match, and counts those before it as rejected. */
    long skipFrom(long row) {
        long next = Math.min(excluded.firstOutside(row), rowCount);
        for (JoinConjunct conjunct : conjuncts) {
            next = conjunct.rejectsWholeUnit() ? rowCount : next;
        }
        rowsSkipped += next - row;
        return next;
    }

    private void excludeZones(JoinCondition join, List<UnitColumn> columns) {
        Expression key = bareKey(join);
        // Without bounds there is only a bloom filter, for which an index is seldom worth its read.
        if (key.hasColumn() && join.bounds() != null) {
            List<Value> wanted = join.listKeys(IndexPruner.MAX_BLOOM_PROBES);
            IndexPruner.exclude(columns.get(key.getColumn()).index(), join::mayMatch, wanted, rowCount, excluded);
        }
    }

    private void addConjunct(JoinCondition join, List<UnitColumn> columns, Compiler compiler) {
        KeyMatcher matcher = join.rowMatcher();
        if (matcher != null) {
            Expression key = bareKey(join);
            double decodingCost = Conjunct.decodingCost(Analysis.columns(key), columns, rowCount);
            conjuncts.add(new JoinConjunct(compiler.probe(key, matcher), join.probeCost(), decodingCost));
        }
    }

    /** Engines widen an integer to the other side's type, which changes no value. */
    private static Expression bareKey(JoinCondition join) {
        Expression key = join.key();
        while (key.getFunction() == Function.CAST
                && Types.isInteger(key.getType())
                && Types.isInteger(key.getArguments(0).getType())
                && !Failures.mayFail(key)) {
            key = key.getArguments(0);
        }
        return key;
    }
}
