package dev.sluice.scan.sample;

import dev.sluice.protocol.Expression;
import dev.sluice.scan.expression.Compiler;
import dev.sluice.scan.format.ColumnStatistics.Bounds;
import dev.sluice.scan.format.UnitColumn;
import dev.sluice.scan.vector.Dictionary;
import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Vector;
import java.util.List;

/** About the most groups that a unit can have, going by its dictionaries and statistics. */
record KeySpace(List<Expression> keys, List<UnitColumn> columns, Compiler compiler) {
    /** Infinite if some key has no bound. The rows lead to the dictionaries, and show whether NULL counts. */
    double size(Selection rows) {
        double size = 1;
        for (Expression key : keys) {
            Vector vector = compiler.compile(key).evaluate(rows);
            Dictionary dictionary = vector.dictionary;
            double values = dictionary != null && dictionary.coversUnit() ? dictionary.size() - 1 : range(key);
            size *= values + (vector.hasNulls ? 1 : 0);
        }
        return size;
    }

    private double range(Expression key) {
        Bounds bounds =
                key.hasColumn() ? columns.get(key.getColumn()).statistics().bounds() : null;
        if (bounds == null || !bounds.min().hasInteger()) {
            return Double.POSITIVE_INFINITY;
        }
        return Math.abs((double) bounds.max().getInteger()
                        - (double) bounds.min().getInteger())
                + 1;
    }
}
