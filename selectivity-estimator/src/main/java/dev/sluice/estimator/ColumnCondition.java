package dev.sluice.estimator;

import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Function;
import java.util.List;

/** The share of a column's values that comparisons with literals keep. It is NaN for any other kind of conjunct. */
final class ColumnCondition {
    private final ColumnProfile column;
    private double low;
    private double high;
    private boolean bounded;
    private double listedShare = 1;

    ColumnCondition(ColumnProfile column) {
        this.column = column;
        low = column.min;
        high = column.max;
    }

    /** The conjunct's first argument must be the column. */
    void add(Expression conjunct) {
        List<Expression> others = conjunct.getArgumentsList().subList(1, conjunct.getArgumentsCount());
        Function function = conjunct.getFunction();
        if (others.isEmpty() || !others.stream().allMatch(Expression::hasLiteral)) {
            listedShare = Double.NaN;
        } else if (function == Function.EQUAL || function == Function.IN) {
            listedShare = Math.min(listedShare, others.size() / column.distinct);
        } else {
            narrow(function, ColumnProfile.number(others.get(0).getLiteral()));
        }
    }

    double share() {
        if (!bounded) {
            return listedShare;
        }
        double lastValue = column.whole ? 1 : 0;
        return Math.min(listedShare, Math.max(0, high - low + lastValue) / (column.max - column.min + lastValue));
    }

    private void narrow(Function comparison, double bound) {
        double step = column.whole ? 1 : 0;
        bounded = true;
        if (comparison == Function.LESS || comparison == Function.LESS_OR_EQUAL) {
            high = Math.min(high, comparison == Function.LESS ? bound - step : bound);
        } else if (comparison == Function.GREATER || comparison == Function.GREATER_OR_EQUAL) {
            low = Math.max(low, comparison == Function.GREATER ? bound + step : bound);
        } else {
            listedShare = Double.NaN;
        }
    }
}
