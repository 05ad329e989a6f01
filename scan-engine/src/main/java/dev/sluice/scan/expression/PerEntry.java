package dev.sluice.scan.expression;

import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.vector.Dictionary;
import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Vector;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An expression over one column. While the column is encoded, the expression runs once per dictionary entry, and the
 * result is the column's own ids over a dictionary of results.
 */
final class PerEntry extends Evaluator {
    private final Evaluator column;
    private final Input input;
    private final Evaluator body;
    private final boolean textResult;
    private final Vector encoded;

    private @Nullable Dictionary source;
    private @Nullable Dictionary results;
    private long rowsUntilWorthwhile;
    private boolean neverTrue;

    /** @param bodyOver compiles the expression with its argument in the column's place */
    PerEntry(Evaluator column, UnaryOperator<Evaluator> bodyOver, boolean textResult) {
        super(column.memory);
        this.column = column;
        this.textResult = textResult;
        input = new Input(column);
        body = bodyOver.apply(input);
        encoded = new Vector(memory, 0);
    }

    @Override
    Vector compute(Selection rows) {
        Vector vector = column.evaluate(rows);
        Dictionary table = resultsFor(vector.dictionary, rows.count());
        if (table == null) {
            return body.evaluate(rows);
        }
        encoded.encode(table, vector.ids, vector.hasNulls);
        return encoded;
    }

    @Override
    public void select(Selection rows) {
        if (column.evaluate(rows).dictionary == null) {
            body.select(rows);
        } else {
            super.select(rows);
        }
    }

    @Override
    public boolean rejectsWholeUnit() {
        return neverTrue;
    }

    /** A large dictionary that few surviving rows use is not worth going through, so wait until enough have come. */
    private @Nullable Dictionary resultsFor(@Nullable Dictionary dictionary, int rowCount) {
        if (dictionary == null) {
            return null;
        }
        if (dictionary != source) {
            source = dictionary;
            results = null;
            rowsUntilWorthwhile = dictionary.size() / 2;
        }
        rowsUntilWorthwhile -= rowCount;
        if (rowsUntilWorthwhile < 0) {
            rowsUntilWorthwhile = Long.MAX_VALUE;
            results = tabulate(dictionary);
            neverTrue = results != null
                    && results.coversUnit()
                    && Arrays.stream(results.entries().values).allMatch(value -> value == 0);
        }
        return results;
    }

    /** Null if some entry has no result. The rows then decide, since perhaps none of them uses that entry. */
    private @Nullable Dictionary tabulate(Dictionary dictionary) {
        Dictionary table = new Dictionary(memory, dictionary.size() - 1);
        Vector entries = new Vector(memory, 0);
        input.replacement = entries;
        try {
            dictionary.forEachBatch(memory, (first, ids, rows) -> {
                entries.encode(dictionary, ids, true);
                Vector values = body.flat(rows);
                for (int row = 0; row < rows.count(); row++) {
                    table.set(first + row, values, row, textResult);
                }
            });
            table.setCoversUnit(dictionary.coversUnit());
            return table;
        } catch (HandBackException e) {
            return null;
        } finally {
            input.replacement = null;
        }
    }

    /** The column as the body sees it: its rows, or for a while the dictionary's entries. */
    private static final class Input extends Evaluator {
        private final Evaluator column;
        private @Nullable Vector replacement;

        Input(Evaluator column) {
            super(column.memory);
            this.column = column;
        }

        @Override
        Vector compute(Selection rows) {
            return replacement != null ? replacement : column.evaluate(rows);
        }
    }
}
