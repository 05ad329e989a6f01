package dev.sluice.scan.expression;

import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Vector;
import java.util.List;

/** CASE, which COALESCE is a form of. Each condition and value runs only on the rows that reach it. */
final class Choice extends Evaluator {
    private final List<Evaluator> arguments;
    private final boolean text;
    private final Vector output;
    private final int[] chosenRows;
    private final int[] openRows;

    /** The arguments are pairs of condition and value, and last the value for all other rows. */
    Choice(List<Evaluator> arguments, boolean text) {
        super(arguments.get(0).memory);
        this.arguments = arguments;
        this.text = text;
        output = new Vector(memory);
        chosenRows = memory.ints(Selection.BATCH_ROWS);
        openRows = memory.ints(Selection.BATCH_ROWS);
    }

    @Override
    Vector compute(Selection selection) {
        output.clear();
        Selection open = selection;
        for (int index = 0; index + 1 < arguments.size() && open.count() > 0; index += 2) {
            Vector condition = arguments.get(index).flat(open);
            int[] rows = open.rows();
            int chosen = 0;
            int left = 0;
            for (int i = 0; i < open.count(); i++) {
                int row = rows[i];
                int holds = condition.isNull(row) ? 0 : (int) condition.values[row];
                chosenRows[chosen] = row;
                openRows[left] = row;
                chosen += holds;
                left += holds ^ 1;
            }
            // If every row was chosen, the subset is the open selection itself, whose first row the loop overwrote.
            if (left == 0) {
                openRows[0] = chosenRows[0];
            }
            take(arguments.get(index + 1), open.subset(chosenRows, chosen));
            open = open.subset(openRows, left);
        }
        take(arguments.getLast(), open);
        return output;
    }

    private void take(Evaluator value, Selection selection) {
        if (selection.count() == 0) {
            return;
        }
        Vector values = value.flat(selection);
        int[] rows = selection.rows();
        for (int i = 0; i < selection.count(); i++) {
            output.set(rows[i], values, rows[i], text);
        }
    }
}
