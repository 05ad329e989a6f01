package dev.sluice.estimator;

import dev.sluice.protocol.Column;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.Limits;
import dev.sluice.protocol.Overheads;
import dev.sluice.protocol.Types;
import org.jspecify.annotations.Nullable;

/**
 * Works out a typical unit's input and output from catalog statistics. Whatever they cannot tell is NaN, which spreads to
 * the result: functions of a column, and conditions or many groups over several columns, which may be correlated.
 */
final class StatisticsModel {
    /** Up to this many combinations of keys, it hardly matters how many of them occur. */
    private static final double FEW_GROUPS = 256;

    private static final double NUMBER_BYTES = 5;

    private final TableStatistics table;
    private final Fragment fragment;

    StatisticsModel(TableStatistics table, Fragment fragment) {
        this.table = table;
        this.fragment = fragment;
    }

    @Nullable
    Estimate estimate() {
        double input = 0;
        for (Column column : fragment.getColumnsList()) {
            ColumnProfile profile = profile(column);
            input += profile == null ? Double.NaN : table.rowsPerUnit * profile.encodedBytes(table.rowsPerUnit);
        }
        double selectivity = outputBytes(table.rowsPerUnit * survivingShare()) / input;
        return Double.isFinite(selectivity) ? new Estimate(selectivity, Estimate.Source.STATISTICS) : null;
    }

    private double survivingShare() {
        double withValues = 1;
        int tested = -1;
        ColumnCondition condition = null;
        for (Expression conjunct : fragment.getFiltersList()) {
            boolean notNull = Conjuncts.isNotNullTest(conjunct);
            Expression test = notNull ? conjunct.getArguments(0) : conjunct;
            ColumnProfile column = test.getArgumentsCount() == 0 ? null : profile(test.getArguments(0));
            if (column == null) {
                return Double.NaN;
            }
            withValues = Math.min(withValues, Math.max(0, 1 - column.nulls / table.rows));
            if (notNull) {
                continue;
            }
            if (condition == null) {
                tested = test.getArguments(0).getColumn();
                condition = new ColumnCondition(column);
            } else if (test.getArguments(0).getColumn() != tested) {
                return Double.NaN;
            }
            condition.add(test);
        }
        return condition == null ? withValues : withValues * condition.share();
    }

    private double outputBytes(double survivors) {
        double rows = fragment.hasAggregation() ? groups(survivors) : survivors;
        rows = fragment.hasLimit() ? Math.min(rows, (double) fragment.getLimit()) : rows;
        double rowsPerBatch = Math.max(1, Math.min(rows, Limits.MAX_BATCH_ROWS));
        double rowBytes = fragment.getAggregation().getMeasuresCount() * NUMBER_BYTES;
        for (Expression value :
                fragment.hasAggregation() ? fragment.getAggregation().getKeysList() : fragment.getProjectionsList()) {
            ColumnProfile column = profile(value);
            double computedBytes = Types.isText(value.getType()) ? Double.NaN : NUMBER_BYTES;
            rowBytes += column == null ? computedBytes : column.encodedBytes(rowsPerBatch);
        }
        return Overheads.COMMIT_BYTES + Overheads.batches(rows) * Overheads.batchBytes(fragment) + rows * rowBytes;
    }

    private double groups(double rows) {
        double combinations = 1;
        for (Expression key : fragment.getAggregation().getKeysList()) {
            ColumnProfile column = profile(key);
            combinations *= column == null ? Double.NaN : column.distinct;
        }
        // How many of many keys meet in one unit depends on the table's order.
        boolean known = combinations <= FEW_GROUPS
                || (fragment.getAggregation().getKeysCount() == 1 && combinations * FEW_GROUPS <= table.rows);
        return known ? combinations * -Math.expm1(-rows / combinations) : Double.NaN;
    }

    private @Nullable ColumnProfile profile(Expression value) {
        return value.hasColumn() ? profile(fragment.getColumns(value.getColumn())) : null;
    }

    private @Nullable ColumnProfile profile(Column column) {
        return column.getPathCount() == 1 ? table.column(column.getPath(0).getName()) : null;
    }
}
