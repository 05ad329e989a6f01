package dev.sluice.presto.plan;

import static com.facebook.presto.common.type.BooleanType.BOOLEAN;

import com.facebook.presto.common.predicate.NullableValue;
import com.facebook.presto.common.type.Type;
import com.facebook.presto.hive.HiveColumnHandle;
import com.facebook.presto.spi.ColumnHandle;
import com.facebook.presto.spi.plan.TableScanNode;
import com.facebook.presto.spi.relation.RowExpression;
import com.facebook.presto.spi.relation.SpecialFormExpression;
import com.facebook.presto.spi.relation.VariableReferenceExpression;
import dev.sluice.client.DeclinedException;
import dev.sluice.presto.handle.ScanPlan;
import dev.sluice.presto.handle.SluiceColumn;
import dev.sluice.presto.translate.ExpressionTranslator;
import dev.sluice.presto.translate.PrestoTypes;
import dev.sluice.presto.translate.ScanColumns;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.FragmentBuilder;
import dev.sluice.protocol.Limits;
import dev.sluice.protocol.Types;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A fragment in the making, with the columns that bring its output into Presto's plan. One that has declined something is
 * thrown away, since it may list unused columns.
 */
final class Translation {
    final FragmentBuilder fragment = new FragmentBuilder();

    /** For expressions directly above the scan, and for those above all its projections. */
    final ExpressionTranslator ofScan;

    final ExpressionTranslator ofProjections;

    private final ScanChain chain;
    private final Planning planning;
    private final ScanColumns columns;
    private final List<Expression> projections = new ArrayList<>();
    private final List<String> joinKeys = new ArrayList<>();
    private final Map<String, Integer> outputs = new TreeMap<>();
    private final Map<VariableReferenceExpression, ColumnHandle> added = new LinkedHashMap<>();
    private @Nullable VariableReferenceExpression served;

    Translation(ScanChain chain, Planning planning) {
        this.chain = chain;
        this.planning = planning;
        columns = new ScanColumns(chain.scan, fragment);
        ofScan = above(0);
        ofProjections = above(chain.projections.size());
    }

    ExpressionTranslator above(int projectionCount) {
        return new ExpressionTranslator(
                columns, planning.context.getFunctionMetadataManager(), chain.projections.subList(0, projectionCount));
    }

    void addFilter(List<RowExpression> conjuncts) throws DeclinedException {
        for (RowExpression conjunct : conjuncts) {
            fragment.filterByConjuncts(ofScan.translate(conjunct));
        }
    }

    /** Returns whether agents can filter by it. A key that a split fixes needs none. */
    boolean addJoinKey(VariableReferenceExpression key) {
        HiveColumnHandle column = chain.column(key);
        try {
            if (joinKeys.size() == Limits.MAX_JOIN_FILTERS
                    || ScanColumns.isFixedBySplit(column)
                    || !Types.isJoinKey(PrestoTypes.type(key.getType()))) {
                return false;
            }
            fragment.joinFilter(ofScan.translate(key));
        } catch (DeclinedException e) {
            return false;
        }
        joinKeys.add(column.getName());
        return true;
    }

    /** Returns its place in the agent's batches. */
    int project(Expression projection) {
        if (!projections.contains(projection)) {
            projections.add(projection);
            fragment.project(projection);
        }
        return projections.indexOf(projection);
    }

    /** Makes a column of the scan hold one of the agent's in served pages. */
    void fill(VariableReferenceExpression variable, int output) {
        outputs.put(chain.column(variable).getName(), output);
    }

    /** Whether served pages hold the column's real values. */
    boolean isFilled(VariableReferenceExpression variable) {
        HiveColumnHandle column = chain.column(variable);
        return ScanColumns.isFixedBySplit(column) || outputs.containsKey(column.getName());
    }

    /** Adds a column to the scan. */
    VariableReferenceExpression add(
            Type type, int output, SluiceColumn.Raw raw, @Nullable VariableReferenceExpression source) {
        VariableReferenceExpression variable = planning.variables.newVariable("sluice", type);
        added.put(
                variable,
                new SluiceColumn(
                        "$sluice_" + added.size(),
                        type,
                        output,
                        raw,
                        source == null ? null : chain.column(source).getName(),
                        null));
        return variable;
    }

    VariableReferenceExpression served() {
        if (served == null) {
            served = planning.variables.newVariable("served", BOOLEAN);
        }
        return served;
    }

    /** The value of a served page, or else that which Presto computes from a raw one. */
    RowExpression ifServed(RowExpression fromAgent, RowExpression fromRaw) {
        return new SpecialFormExpression(
                SpecialFormExpression.Form.IF, fromRaw.getType(), served(), fromAgent, fromRaw);
    }

    /** All that Sluice adds to the scan. */
    List<VariableReferenceExpression> addedVariables() {
        List<VariableReferenceExpression> variables = new ArrayList<>(added.keySet());
        variables.add(served());
        return variables;
    }

    List<String> parameters() {
        return columns.parameters();
    }

    TableScanNode scan(List<String> notes, Map<String, NullableValue> witnesses) {
        Map<VariableReferenceExpression, ColumnHandle> all = chain.columns();
        all.putAll(added);
        all.put(
                served(),
                SluiceColumn.served(
                        new ScanPlan(fragment.build().toByteArray(), parameters(), joinKeys, outputs, witnesses)));
        return chain.annotatedScan(notes, all);
    }
}
