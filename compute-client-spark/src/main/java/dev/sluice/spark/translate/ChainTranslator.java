package dev.sluice.spark.translate;

import dev.sluice.client.DeclinedException;
import dev.sluice.protocol.FragmentBuilder;
import dev.sluice.protocol.SortKey;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NullsFirst$;
import org.apache.spark.sql.catalyst.expressions.SortOrder;

/**
 * Builds a fragment from the parts of a chain. Planning uses one to learn what can be pushed and throws it away;
 * execution uses another, when the subqueries' values are known.
 */
public final class ChainTranslator {
    private final ScanChain chain;
    private final FragmentBuilder fragment = new FragmentBuilder();
    private final ScanColumns columns;
    private final ExpressionTranslator expressions;
    private final List<dev.sluice.protocol.Expression> projections = new ArrayList<>();

    private ChainTranslator(ScanChain chain, boolean subqueriesFinished) {
        this.chain = chain;
        columns = new ScanColumns(chain.scan, fragment);
        expressions = new ExpressionTranslator(columns, subqueriesFinished);
    }

    public static ChainTranslator forPlanning(ScanChain chain) {
        return new ChainTranslator(chain, false);
    }

    public static ChainTranslator forExecution(ScanChain chain) {
        return new ChainTranslator(chain, true);
    }

    public void addFilter(Expression conjunct) throws DeclinedException {
        fragment.filter(expressions.translate(conjunct));
    }

    /** Declares a join filter. Their contents follow, in the same order. */
    public void addJoinFilter(Expression key) throws DeclinedException {
        fragment.joinFilter(expressions.translate(key));
    }

    public void addProjection(Expression projection) throws DeclinedException {
        project(expressions.translate(projection));
    }

    /** A key that is not among the projections becomes a further one, which the chain's output does not use. */
    public void addSortKey(SortOrder key) throws DeclinedException {
        dev.sluice.protocol.Expression value = expressions.translate(key.child());
        if (!projections.contains(value)) {
            project(value);
        }
        fragment.orderBy(SortKey.newBuilder()
                .setProjection(projections.indexOf(value))
                .setDescending(!key.isAscending())
                .setNullsFirst(NullsFirst$.MODULE$.equals(key.nullOrdering()))
                .build());
    }

    /** Whether the projections that have been added can neither raise an error nor lose a unit over ordinary text. */
    public boolean projectionsAreHarmless() {
        return projections.stream().noneMatch(projection -> Risks.canRaise(projection) || Risks.needsAscii(projection));
    }

    /** Adds the aggregate, or else the projections. Returns the chain's output, bound to the fragment's. */
    public List<Expression> addOutput() throws DeclinedException {
        if (chain.aggregate != null) {
            return new AggregateTranslator(chain, expressions, fragment).translate(chain.aggregate);
        }
        List<Expression> output = new ArrayList<>();
        for (Expression projection : chain.projections()) {
            addProjection(projection);
            output.add(new BoundReference(output.size(), projection.dataType(), true));
        }
        return output;
    }

    public FragmentBuilder fragment() {
        return fragment;
    }

    /** The fragment's parameters, each bound to a file's row of partition values. */
    public List<BoundReference> parameters() {
        return columns.parameters();
    }

    private void project(dev.sluice.protocol.Expression projection) {
        projections.add(projection);
        fragment.project(projection);
    }
}
