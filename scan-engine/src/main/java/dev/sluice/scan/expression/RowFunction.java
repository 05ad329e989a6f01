package dev.sluice.scan.expression;

import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Vector;

/** A function whose work on a row outweighs a call, so that it needs no loop of its own. */
final class RowFunction extends StrictFunction {
    interface Kernel {
        /** Returns the row's result. Text is a span that it has appended to the output, or of bytes that it lends it. */
        long apply(Vector[] in, int row, Vector out);
    }

    private final Kernel kernel;

    RowFunction(Kernel kernel, Evaluator... arguments) {
        super(arguments);
        this.kernel = kernel;
    }

    @Override
    void apply(Vector[] in, Selection selection, Vector out) {
        int[] rows = selection.rows();
        for (int i = 0; i < selection.count(); i++) {
            out.values[rows[i]] = kernel.apply(in, rows[i], out);
        }
    }
}
