package dev.sluice.scan.expression;

import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Vector;
import java.util.function.LongUnaryOperator;

/** A function of one number that is too rare, or too costly in itself, to need a loop of its own. */
final class Mapping extends StrictFunction {
    private final LongUnaryOperator operator;

    Mapping(Evaluator input, LongUnaryOperator operator) {
        super(input);
        this.operator = operator;
    }

    @Override
    void apply(Vector[] in, Selection selection, Vector out) {
        int[] rows = selection.rows();
        long[] values = in[0].values;
        for (int i = 0; i < selection.count(); i++) {
            out.values[rows[i]] = operator.applyAsLong(values[rows[i]]);
        }
    }
}
