package dev.sluice.scan.expression;

import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Vector;
import java.util.Arrays;

final class IsNull extends Evaluator {
    private final Evaluator input;
    private final Vector output;

    IsNull(Evaluator input) {
        super(input.memory);
        this.input = input;
        output = new Vector(memory);
    }

    @Override
    Vector compute(Selection selection) {
        if (!input.evaluate(selection).hasNulls) {
            Arrays.fill(output.values, 0, selection.end(), 0);
            return output;
        }
        boolean[] nulls = input.flat(selection).nulls;
        int[] rows = selection.rows();
        for (int i = 0; i < selection.count(); i++) {
            output.values[rows[i]] = nulls[rows[i]] ? 1 : 0;
        }
        return output;
    }
}
