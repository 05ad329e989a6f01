package dev.sluice.scan.expression;

import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Vector;
import java.util.List;

/**
 * AND and OR. Each operand runs on exactly the rows that the ones before it left undecided, as in the engines, so that
 * a guard protects what follows it and an error is not lost.
 */
final class Logic extends Evaluator {
    private final List<Evaluator> operands;
    /** The operand value that settles a row: 0 for AND, 1 for OR. */
    private final long decisive;

    private final Vector output;
    private final int[] undecidedRows;

    Logic(List<Evaluator> operands, boolean isOr) {
        super(operands.get(0).memory);
        this.operands = operands;
        decisive = isOr ? 1 : 0;
        output = new Vector(memory);
        undecidedRows = memory.ints(Selection.BATCH_ROWS);
    }

    @Override
    Vector compute(Selection selection) {
        output.clear();
        output.magnitude = 1;
        Selection undecided = selection;
        for (int index = 0; index < operands.size() && undecided.count() > 0; index++) {
            Vector operand = operands.get(index).flat(undecided);
            boolean nullsInPlay = operand.hasNulls || output.hasNulls;
            int left = nullsInPlay ? foldWithNulls(operand, undecided) : fold(operand, undecided);
            undecided = undecided.subset(undecidedRows, left);
        }
        return output;
    }

    @Override
    public void select(Selection rows) {
        if (decisive == 1) {
            super.select(rows);
            return;
        }
        for (int index = 0; index < operands.size() && rows.count() > 0; index++) {
            operands.get(index).select(rows);
        }
    }

    private int fold(Vector operand, Selection selection) {
        int[] rows = selection.rows();
        int count = selection.count();
        int left = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            long value = operand.values[row];
            output.values[row] = value;
            undecidedRows[left] = row;
            left += (int) (value ^ decisive);
        }
        return left;
    }

    private int foldWithNulls(Vector operand, Selection selection) {
        output.allowNulls();
        int[] rows = selection.rows();
        int count = selection.count();
        int left = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            boolean isNull = operand.isNull(row);
            boolean settled = !isNull && operand.values[row] == decisive;
            output.values[row] = settled ? decisive : decisive ^ 1;
            output.nulls[row] = !settled && (isNull || output.nulls[row]);
            undecidedRows[left] = row;
            left += settled ? 0 : 1;
        }
        return left;
    }
}
