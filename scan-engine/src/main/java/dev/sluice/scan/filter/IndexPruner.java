package dev.sluice.scan.filter;

import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.Value;
import dev.sluice.protocol.Values;
import dev.sluice.scan.expression.Analysis;
import dev.sluice.scan.format.ColumnIndex;
import dev.sluice.scan.format.ColumnIndex.Zone;
import dev.sluice.scan.format.ColumnStatistics;
import dev.sluice.scan.format.UnitColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Rules out rows of a unit by the indexes and bloom filters of the columns that conjuncts compare directly. */
final class IndexPruner {
    /** A longer list passes nearly any bloom filter. */
    static final int MAX_BLOOM_PROBES = 64;

    private IndexPruner() {}

    static RowRanges exclude(List<Expression> conjuncts, List<UnitColumn> columns, long rowCount) {
        RowRanges excluded = new RowRanges();
        for (Expression conjunct : conjuncts) {
            Analysis.columns(conjunct).stream()
                    .filter(column -> usesDirectly(conjunct, column) && excluded.firstOutside(0) < rowCount)
                    .forEach(column -> exclude(conjunct, column, columns, rowCount, excluded));
        }
        return excluded;
    }

    private static void exclude(
            Expression conjunct, int column, List<UnitColumn> columns, long rowCount, RowRanges excluded) {
        List<ColumnStatistics> statistics =
                new ArrayList<>(columns.stream().map(UnitColumn::statistics).toList());
        Predicate<ColumnStatistics> possible = zone -> {
            statistics.set(column, zone);
            return Verdict.of(conjunct, statistics) != Verdict.NONE;
        };
        exclude(columns.get(column).index(), possible, wantedValues(conjunct), rowCount, excluded);
    }

    /** @param wanted the only values that survive, or empty if they are not known */
    static void exclude(
            ColumnIndex index,
            Predicate<ColumnStatistics> possible,
            List<Value> wanted,
            long rowCount,
            RowRanges excluded) {
        if (!wanted.isEmpty() && !index.mayContainAny(wanted, 0, rowCount)) {
            excluded.add(0, rowCount);
            return;
        }
        for (Zone zone : index.zones()) {
            if (!possible.test(zone.statistics())
                    || (!wanted.isEmpty() && !index.mayContainAny(wanted, zone.firstRow(), zone.endRow()))) {
                excluded.add(zone.firstRow(), zone.endRow());
            }
        }
    }

    /** Whether the column's statistics can bear on the conjunct's verdict, so that its index is worth a read. */
    private static boolean usesDirectly(Expression predicate, int column) {
        List<Expression> arguments = predicate.getArgumentsList();
        return switch (predicate.getFunction()) {
            case AND, OR, NOT -> arguments.stream().anyMatch(operand -> usesDirectly(operand, column));
            case IS_NULL, EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL, IN, STARTS_WITH ->
                arguments.stream()
                        .map(TextPrefixes::whole)
                        .allMatch(operand ->
                                operand.hasLiteral() || (operand.hasColumn() && operand.getColumn() == column));
            default -> predicate.hasColumn() && predicate.getColumn() == column;
        };
    }

    /** For {@code column = literal} and IN. Never floats, whose equal values can hash differently. */
    private static List<Value> wantedValues(Expression conjunct) {
        boolean equality = conjunct.getFunction() == Function.EQUAL || conjunct.getFunction() == Function.IN;
        List<Value> literals = conjunct.getArgumentsList().stream()
                .filter(Expression::hasLiteral)
                .map(Expression::getLiteral)
                .toList();
        if (!equality
                || literals.size() != conjunct.getArgumentsCount() - 1
                || literals.size() > MAX_BLOOM_PROBES
                || literals.stream().anyMatch(Value::hasFloating)
                || !conjunct.getArgumentsList().stream()
                        .filter(operand -> !operand.hasLiteral())
                        .allMatch(operand ->
                                literals.stream().allMatch(value -> TextPrefixes.equalsOnlyAsWhole(operand, value)))) {
            return List.of();
        }
        return literals.stream().filter(value -> !Values.isNull(value)).toList();
    }
}
