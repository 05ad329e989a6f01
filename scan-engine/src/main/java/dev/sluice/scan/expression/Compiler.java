package dev.sluice.scan.expression;

import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.Values;
import dev.sluice.scan.format.UnitColumn;
import dev.sluice.scan.format.ValueRange;
import dev.sluice.scan.join.KeyMatcher;
import dev.sluice.scan.memory.MemoryAccount;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the expressions of a fragment, with parameters already bound, into evaluators over one unit. */
public final class Compiler {
    private final MemoryAccount memory;
    private final List<UnitColumn> columns;
    /** Set inside a {@link PerEntry}, where it stands for the only column. */
    private final @Nullable Evaluator onlyColumn;

    private final Map<Expression, Evaluator> compiled = new HashMap<>();

    public Compiler(MemoryAccount memory, List<UnitColumn> columns) {
        this(memory, columns, null);
    }

    private Compiler(MemoryAccount memory, List<UnitColumn> columns, @Nullable Evaluator onlyColumn) {
        this.memory = memory;
        this.columns = columns;
        this.onlyColumn = onlyColumn;
    }

    public Evaluator compile(Expression expression) {
        Evaluator evaluator = compiled.get(expression);
        if (evaluator == null) {
            evaluator = create(expression);
            compiled.put(expression, evaluator);
        }
        return evaluator;
    }

    /** A predicate that tests a join key, once per entry while the key is encoded. */
    public Evaluator probe(Expression key, KeyMatcher matcher) {
        return new PerEntry(compile(key), input -> new KeyProbe(input, matcher, Types.isText(key.getType())), false);
    }

    private Evaluator create(Expression expression) {
        if (expression.hasLiteral()) {
            return new Constant(memory, expression.getLiteral());
        }
        if (expression.hasColumn()) {
            return onlyColumn != null ? onlyColumn : read(columns.get(expression.getColumn()));
        }
        BitSet used = Analysis.columns(expression);
        if (onlyColumn != null || used.cardinality() != 1) {
            return Functions.compile(expression, this);
        }
        return new PerEntry(
                compile(Analysis.firstColumn(expression)),
                input -> new Compiler(memory, columns, input).compile(expression),
                Types.isText(expression.getType()));
    }

    private Evaluator read(UnitColumn column) {
        if (column.reader() == null) {
            return new Constant(memory, Values.NULL);
        }
        Evaluator stored = new StoredColumn(memory, column.reader());
        ValueRange range = column.trustedRange();
        return range == null ? stored : new RangeCheck(stored, range);
    }
}
