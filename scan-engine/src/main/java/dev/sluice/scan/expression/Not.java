package dev.sluice.scan.expression;

import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Vector;

final class Not extends StrictFunction {
    Not(Evaluator predicate) {
        super(predicate);
    }

    @Override
    void apply(Vector[] in, Selection selection, Vector out) {
        long[] values = in[0].values;
        long[] opposites = out.values;
        int end = selection.end();
        for (int row = 0; row < end; row++) {
            opposites[row] = values[row] ^ 1;
        }
    }
}
