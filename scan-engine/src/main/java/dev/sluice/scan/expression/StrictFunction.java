package dev.sluice.scan.expression;

import dev.sluice.protocol.Reason;
import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Vector;

/** A function that is null wherever an argument is. Its kernel sees flat vectors and no null row. */
abstract class StrictFunction extends Evaluator {
    private final Evaluator[] arguments;
    private final Vector[] inputs;
    private final Vector output;
    private int[] presentRows = new int[0];

    StrictFunction(Evaluator... arguments) {
        super(arguments[0].memory);
        this.arguments = arguments;
        inputs = new Vector[arguments.length];
        output = new Vector(memory);
    }

    /** Fills the values, and lowers the magnitude if it can. It may also write the positions between the rows. */
    abstract void apply(Vector[] in, Selection rows, Vector out);

    /** Whether the kernel looks at {@link Vector#wraps}. If not, a decimal beyond 64 bits never reaches it. */
    boolean acceptsWide() {
        return false;
    }

    @Override
    final Vector compute(Selection selection) {
        output.clear();
        output.magnitude = Long.MAX_VALUE;
        int[] rows = selection.rows();
        for (int index = 0; index < arguments.length; index++) {
            Vector input = arguments[index].flat(selection);
            inputs[index] = input;
            if (input.hasNulls) {
                output.allowNulls();
                presentRows = memory.grow(presentRows, Selection.BATCH_ROWS);
                for (int i = 0; i < selection.count(); i++) {
                    output.nulls[rows[i]] |= input.nulls[rows[i]];
                }
            }
        }
        Selection present = selection.withoutNulls(output, presentRows);
        for (Vector input : inputs) {
            if (input.wide && !acceptsWide()) {
                requireNarrow(input, present);
            }
        }
        apply(inputs, present, output);
        return output;
    }

    private static void requireNarrow(Vector input, Selection selection) {
        for (int i = 0; i < selection.count(); i++) {
            if (input.wraps[selection.rows()[i]] != 0) {
                throw new HandBackException(Reason.WIDE_DECIMAL, "a decimal does not fit 64 bits");
            }
        }
    }
}
