package dev.sluice.scan.sample;

import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.Function;
import dev.sluice.scan.aggregate.GroupCensus;
import dev.sluice.scan.expression.Compiler;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.vector.Selection;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A conjunct that asks for a few values of a column. A sample seldom meets those of a column with very many, but it
 * can tell how many there are, and so how rare each is.
 */
final class Lookup {
    private static final int ENOUGH_ROWS = 4 * Selection.BATCH_ROWS;

    /** Far more rows than a sample has, so that the census gives all the values that it can vouch for. */
    private static final double ALL_ROWS = 1e12;

    private final int wantedValues;
    private final GroupCensus census;

    /**
     * @param share of the rows that have a wanted value
     * @param uniqueRows how many rows of the whole table have one, if no value was seen twice; else 0
     */
    record Rarity(double share, int uniqueRows) {
        static final Rarity UNKNOWN = new Rarity(1, 0);
    }

    private Lookup(Expression column, int wantedValues, Compiler compiler, MemoryAccount memory) {
        this.wantedValues = wantedValues;
        census = new GroupCensus(List.of(column), compiler, memory);
    }

    /** Only for plain columns: an expression might fail on rows that another conjunct rejects. */
    static List<Lookup> in(Fragment fragment, Compiler compiler, MemoryAccount memory) {
        List<Lookup> lookups = new ArrayList<>();
        for (Expression conjunct : fragment.getFiltersList()) {
            Expression column = comparedColumn(conjunct);
            if (column != null) {
                lookups.add(new Lookup(column, conjunct.getArgumentsCount() - 1, compiler, memory));
            }
        }
        return lookups;
    }

    private static @Nullable Expression comparedColumn(Expression conjunct) {
        if (conjunct.getFunction() != Function.EQUAL && conjunct.getFunction() != Function.IN) {
            return null;
        }
        List<Expression> variable = conjunct.getArgumentsList().stream()
                .filter(argument -> !argument.hasLiteral())
                .toList();
        return variable.size() == 1 && variable.get(0).hasColumn() ? variable.get(0) : null;
    }

    /** Takes a batch before it is filtered. */
    void add(Selection rows) {
        if (census.rows() < ENOUGH_ROWS) {
            census.add(rows);
        }
    }

    Rarity rarity() {
        if (census.rows() < Selection.BATCH_ROWS) {
            return Rarity.UNKNOWN;
        }
        if (census.groups() == census.rows()) {
            return new Rarity(0, wantedValues);
        }
        // Values that come in runs and never back may be few or many.
        return census.recurrences() == 0
                ? Rarity.UNKNOWN
                : new Rarity(wantedValues / census.groupsByRows(ALL_ROWS).applyAsDouble(ALL_ROWS), 0);
    }
}
