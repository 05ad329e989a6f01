package dev.sluice.presto.plan;

import com.facebook.presto.spi.plan.PlanNode;
import com.facebook.presto.spi.plan.ProjectNode;
import com.facebook.presto.spi.relation.RowExpression;
import com.facebook.presto.spi.relation.VariableReferenceExpression;
import dev.sluice.client.DeclinedException;
import dev.sluice.presto.handle.SluiceColumn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Agents return the columns that the plan uses, and Presto goes on as it would. Only a field of a struct needs a column of
 * its own.
 */
final class RowRewrite implements Rewrite {
    private final ScanChain chain;
    private final Planning planning;
    private final Translation translation;
    private final Map<RowExpression, RowExpression> fields = new HashMap<>();
    private final List<RowExpression> residual = new ArrayList<>();
    private final Map<VariableReferenceExpression, RowExpression> firstProjection = new LinkedHashMap<>();

    RowRewrite(ScanChain chain, Planning planning, Translation translation, List<RowExpression> unpushed)
            throws DeclinedException {
        this.chain = chain;
        this.planning = planning;
        this.translation = translation;
        for (RowExpression conjunct : unpushed) {
            residual.add(returned(conjunct));
        }
        PlanNode first = chain.projections.isEmpty() ? chain.scan : chain.projections.get(0);
        for (VariableReferenceExpression output : first.getOutputVariables()) {
            firstProjection.put(
                    output,
                    returned(
                            first instanceof ProjectNode
                                    ? ((ProjectNode) first).getAssignments().get(output)
                                    : output));
        }
    }

    @Override
    public List<RowExpression> residual() {
        return residual;
    }

    @Override
    public PlanNode above(PlanNode filtered) {
        PlanNode replaced = !chain.projections.isEmpty()
                ? chain.projections.get(0)
                : chain.filter != null ? chain.filter : chain.scan;
        return ScanChain.replace(chain.top, replaced, planning.project(filtered, firstProjection));
    }

    /** Has agents return what the expression needs, and gives its form for pages of both kinds. */
    private RowExpression returned(RowExpression expression) throws DeclinedException {
        for (RowExpression path : Variables.pathsIn(expression)) {
            if (!(path instanceof VariableReferenceExpression)) {
                if (!fields.containsKey(path)) {
                    int output = translation.project(translation.ofScan.translate(path));
                    fields.put(
                            path,
                            translation.ifServed(
                                    translation.add(path.getType(), output, SluiceColumn.Raw.NULL, null), path));
                }
            } else if (!translation.isFilled((VariableReferenceExpression) path)) {
                translation.fill(
                        (VariableReferenceExpression) path, translation.project(translation.ofScan.translate(path)));
            }
        }
        return Variables.replaceFields(expression, fields);
    }
}
