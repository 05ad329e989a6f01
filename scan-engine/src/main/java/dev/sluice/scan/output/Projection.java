package dev.sluice.scan.output;

import dev.sluice.scan.expression.Evaluator;
import dev.sluice.scan.vector.Selection;
import java.util.List;

/** One output row for each surviving row. */
public final class Projection implements Operator {
    private final List<Evaluator> expressions;
    private final OutputBatch output;

    public Projection(List<Evaluator> expressions, OutputBatch output) {
        this.expressions = expressions;
        this.output = output;
    }

    @Override
    public void add(Selection rows) {
        output.addRows(rows.count());
        for (int index = 0; index < expressions.size(); index++) {
            output.column(index).addAll(expressions.get(index), rows);
        }
    }
}
