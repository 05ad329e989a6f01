package dev.sluice.presto.plan;

import static com.facebook.presto.common.type.BooleanType.BOOLEAN;

import com.facebook.presto.common.predicate.NullableValue;
import com.facebook.presto.common.predicate.TupleDomain;
import com.facebook.presto.common.type.VarcharType;
import com.facebook.presto.expressions.LogicalRowExpressions;
import com.facebook.presto.spi.PrestoException;
import com.facebook.presto.spi.plan.FilterNode;
import com.facebook.presto.spi.plan.PlanNode;
import com.facebook.presto.spi.relation.ConstantExpression;
import com.facebook.presto.spi.relation.DomainTranslator;
import com.facebook.presto.spi.relation.ExpressionOptimizer;
import com.facebook.presto.spi.relation.RowExpression;
import com.facebook.presto.spi.relation.SpecialFormExpression;
import com.facebook.presto.spi.relation.SpecialFormExpression.Form;
import com.facebook.presto.spi.relation.VariableReferenceExpression;
import dev.sluice.presto.version.PrestoVersion;
import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Lets served pages through the filter, which stays in the plan, whole, for raw ones. */
final class FilterRewrite {
    private FilterRewrite() {}

    /** Returns the pushed scan under its filter. */
    static PlanNode filteredScan(
            ScanChain chain,
            Planning planning,
            Translation translation,
            FilterParts parts,
            List<RowExpression> residual,
            List<String> notes) {
        if (chain.filter == null) {
            return translation.scan(notes, Collections.emptyMap());
        }
        RowExpression original = LogicalRowExpressions.and(parts.evaluated);
        Set<RowExpression> inputs = Variables.pathsIn(original);
        Map<String, NullableValue> witnesses = new HashMap<>();
        RowExpression predicate = chain.filter.getPredicate();
        if (!passesServedPages(inputs, original, chain, planning, translation, witnesses)) {
            List<RowExpression> conjuncts = new ArrayList<>(parts.dynamic);
            conjuncts.add(
                    0,
                    residual.isEmpty()
                            ? new SpecialFormExpression(Form.OR, BOOLEAN, translation.served(), original)
                            : translation.ifServed(LogicalRowExpressions.and(residual), original));
            conjuncts.addAll(1, fixedValues(original, chain, planning, translation, witnesses));
            predicate = LogicalRowExpressions.and(conjuncts);
        }
        return new FilterNode(
                chain.filter.getSourceLocation(), chain.filter.getId(), translation.scan(notes, witnesses), predicate);
    }

    /**
     * Presto has built on the columns that the filter fixes to one value, and rejects a plan from which it can no longer
     * tell. So those conditions are repeated where they hold for all pages.
     */
    private static List<RowExpression> fixedValues(
            RowExpression filter,
            ScanChain chain,
            Planning planning,
            Translation translation,
            Map<String, NullableValue> witnesses) {
        DomainTranslator domains = planning.context.getRowExpressionService().getDomainTranslator();
        TupleDomain<VariableReferenceExpression> implied = domains.fromPredicate(
                        planning.session, filter, DomainTranslator.BASIC_COLUMN_EXTRACTOR)
                .getTupleDomain();
        List<RowExpression> conditions = new ArrayList<>();
        TupleDomain.extractFixedValues(implied)
                .ifPresent(fixed -> fixed.forEach((column, value) -> {
                    if (!translation.isFilled(column)) {
                        witnesses.put(chain.column(column).getName(), value);
                    }
                    conditions.add(
                            domains.toPredicate(TupleDomain.fromFixedValues(Collections.singletonMap(column, value))));
                }));
        return conditions;
    }

    /**
     * Presto evaluates a filter on one column once for each entry of a dictionary, and a test of {@code served} would end
     * that. So such a filter stays as it is if served pages hold its column, or can hold text that passes it.
     */
    private static boolean passesServedPages(
            Set<RowExpression> inputs,
            RowExpression filter,
            ScanChain chain,
            Planning planning,
            Translation translation,
            Map<String, NullableValue> witnesses) {
        if (inputs.isEmpty()) {
            return true;
        }
        RowExpression input = inputs.iterator().next();
        if (inputs.size() > 1
                || !(input instanceof VariableReferenceExpression)
                || !(input.getType() instanceof VarcharType)) {
            return false;
        }
        VariableReferenceExpression column = (VariableReferenceExpression) input;
        if (translation.isFilled(column)) {
            return true;
        }
        Optional<String> witness = candidates(filter)
                .filter(text -> passes(filter, text, planning))
                .findFirst();
        witness.ifPresent(text -> witnesses.put(
                chain.column(column).getName(), NullableValue.of(column.getType(), Slices.utf8Slice(text))));
        return witness.isPresent();
    }

    private static Stream<String> candidates(RowExpression filter) {
        return Stream.concat(Stream.of(""), textIn(filter)).distinct().limit(8);
    }

    private static Stream<String> textIn(RowExpression expression) {
        Object value = expression instanceof ConstantExpression ? ((ConstantExpression) expression).getValue() : null;
        return value != null && expression.getType() instanceof VarcharType
                ? Stream.of(((Slice) value).toStringUtf8())
                : expression.getChildren().stream().flatMap(FilterRewrite::textIn);
    }

    /** Presto's own interpreter decides. */
    private static boolean passes(RowExpression filter, String text, Planning planning) {
        try {
            return Boolean.TRUE.equals(PrestoVersion.expressionOptimizer(planning.context)
                    .optimize(
                            filter,
                            ExpressionOptimizer.Level.EVALUATED,
                            planning.session,
                            variable -> Slices.utf8Slice(text)));
        } catch (PrestoException e) {
            return false;
        }
    }
}
