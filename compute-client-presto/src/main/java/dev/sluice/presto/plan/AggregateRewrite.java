package dev.sluice.presto.plan;

import static com.facebook.presto.common.type.BigintType.BIGINT;
import static com.facebook.presto.common.type.DoubleType.DOUBLE;
import static com.facebook.presto.common.type.RealType.REAL;
import static com.facebook.presto.common.type.VarbinaryType.VARBINARY;
import static java.util.Arrays.asList;
import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;
import static java.util.Objects.requireNonNull;

import com.facebook.presto.common.type.DecimalType;
import com.facebook.presto.common.type.Decimals;
import com.facebook.presto.common.type.Type;
import com.facebook.presto.spi.function.FunctionHandle;
import com.facebook.presto.spi.function.FunctionKind;
import com.facebook.presto.spi.plan.AggregationNode;
import com.facebook.presto.spi.plan.AggregationNode.Aggregation;
import com.facebook.presto.spi.plan.PlanNode;
import com.facebook.presto.spi.relation.CallExpression;
import com.facebook.presto.spi.relation.ConstantExpression;
import com.facebook.presto.spi.relation.RowExpression;
import com.facebook.presto.spi.relation.SpecialFormExpression;
import com.facebook.presto.spi.relation.SpecialFormExpression.Form;
import com.facebook.presto.spi.relation.VariableReferenceExpression;
import dev.sluice.client.DeclinedException;
import dev.sluice.presto.translate.ExpressionTranslator;
import dev.sluice.presto.version.DecimalAverage;
import dev.sluice.presto.version.PrestoVersion;
import dev.sluice.protocol.MeasureKind;
import dev.sluice.protocol.Reason;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Feeds the agents' groups to Presto's partial aggregate as if they were rows. A sum of sums is the sum, and likewise for
 * extremes. A count becomes a sum of weights, in which a raw row weighs 1, and an average's state is put together from the
 * two. So raw pages meet the same operators and keys as in the stock plan.
 */
final class AggregateRewrite implements Rewrite {
    private final Planning planning;
    private final AggregationNode node;
    private final AggregateInputs inputs;
    private final Map<Aggregation, VariableReferenceExpression> partials = new LinkedHashMap<>();
    private final Map<VariableReferenceExpression, RowExpression> outputs = new LinkedHashMap<>();

    AggregateRewrite(ScanChain chain, Planning planning, Translation translation, AggregationNode node)
            throws DeclinedException {
        this.planning = planning;
        this.node = node;
        require(node.getGroupingSetCount() == 1 && !node.getGroupIdVariable().isPresent(), "grouping sets");
        require(node.getPreGroupedVariables().isEmpty(), "it relies on the order of the rows");
        inputs = new AggregateInputs(chain, planning, translation, node.getGroupingKeys());
        node.getGroupingKeys().forEach(key -> outputs.put(key, key));
        for (Map.Entry<VariableReferenceExpression, Aggregation> measure :
                node.getAggregations().entrySet()) {
            outputs.put(
                    measure.getKey(), state(measure.getValue(), measure.getKey().getType()));
        }
        inputs.keepErrors();
    }

    @Override
    public List<RowExpression> residual() {
        return emptyList();
    }

    @Override
    public PlanNode above(PlanNode filtered) {
        Map<VariableReferenceExpression, Aggregation> aggregations = new LinkedHashMap<>();
        partials.forEach((aggregation, state) -> aggregations.put(state, aggregation));
        PlanNode partial = new AggregationNode(
                node.getSourceLocation(),
                node.getId(),
                inputs.above(filtered),
                aggregations,
                node.getGroupingSets(),
                emptyList(),
                AggregationNode.Step.PARTIAL,
                Optional.empty(),
                Optional.empty(),
                node.getAggregationId());
        return planning.project(partial, outputs);
    }

    /** The state that Presto's final aggregate expects, from those of the new partial one. */
    private RowExpression state(Aggregation aggregation, Type state) throws DeclinedException {
        String name = ExpressionTranslator.builtInName(
                planning.context.getFunctionMetadataManager(), aggregation.getFunctionHandle());
        String shown = planning.describe(aggregation.getCall());
        List<RowExpression> arguments = aggregation.getArguments();
        require(
                !aggregation.isDistinct()
                        && !aggregation.getFilter().isPresent()
                        && !aggregation.getOrderBy().isPresent()
                        && arguments.size() <= 1
                        && arguments.stream().allMatch(VariableReferenceExpression.class::isInstance),
                shown);
        VariableReferenceExpression argument =
                arguments.isEmpty() ? null : (VariableReferenceExpression) arguments.get(0);
        VariableReferenceExpression mask = aggregation.getMask().orElse(null);
        if (name.equals("count") && state.equals(BIGINT)) {
            return count(argument, mask);
        }
        require(argument != null, shown);
        VariableReferenceExpression value = requireNonNull(argument);
        switch (name) {
            case "min":
            case "bool_and":
            case "every":
                return partial(aggregation.getCall(), inputs.extreme(MeasureKind.MIN, value, mask), mask, state);
            case "max":
            case "bool_or":
                return partial(aggregation.getCall(), inputs.extreme(MeasureKind.MAX, value, mask), mask, state);
            case "sum":
                return requireType(sum(value, value.getType().equals(REAL), mask), state, shown);
            case "avg":
                return requireType(average(value, mask, state), state, shown);
            default:
                throw new DeclinedException(Reason.UNSUPPORTED_AGGREGATE, shown);
        }
    }

    private RowExpression count(
            @Nullable VariableReferenceExpression argument, @Nullable VariableReferenceExpression mask)
            throws DeclinedException {
        RowExpression weights = sumOf(inputs.weight(argument, mask), mask);
        return new SpecialFormExpression(Form.COALESCE, BIGINT, weights, new ConstantExpression(0L, BIGINT));
    }

    private RowExpression sum(
            VariableReferenceExpression argument, boolean asDouble, @Nullable VariableReferenceExpression mask)
            throws DeclinedException {
        Type type = asDouble ? DOUBLE : argument.getType();
        require(
                type.equals(BIGINT) || type.equals(DOUBLE) || type instanceof DecimalType,
                "a sum of " + type.getDisplayName());
        return sumOf(inputs.sum(argument, type, mask), mask);
    }

    /** The layouts of these states are private to Presto. */
    private RowExpression average(
            VariableReferenceExpression argument, @Nullable VariableReferenceExpression mask, Type state)
            throws DeclinedException {
        Type type = argument.getType();
        if (type instanceof DecimalType) {
            return planning.call(
                    DecimalAverage.NAME,
                    VARBINARY,
                    sumOf(inputs.weight(argument, mask), mask),
                    sum(argument, false, mask));
        }
        require(
                (type.equals(BIGINT) || type.equals(DOUBLE) || type.equals(REAL))
                        && state.getTypeParameters().equals(asList(DOUBLE, BIGINT)),
                "an average of " + type.getDisplayName());
        RowExpression sum = new SpecialFormExpression(
                Form.COALESCE, DOUBLE, sum(argument, true, mask), new ConstantExpression(0.0, DOUBLE));
        return new SpecialFormExpression(Form.ROW_CONSTRUCTOR, state, sum, count(argument, mask));
    }

    private VariableReferenceExpression sumOf(
            VariableReferenceExpression input, @Nullable VariableReferenceExpression mask) {
        Type type = input.getType();
        boolean isDecimal = type instanceof DecimalType;
        Type result = isDecimal
                ? DecimalType.createDecimalType(Decimals.MAX_PRECISION, ((DecimalType) type).getScale())
                : type;
        FunctionHandle sum =
                PrestoVersion.builtIn(planning.context, "sum", FunctionKind.AGGREGATE, result, singletonList(type));
        return partial(
                new CallExpression("sum", sum, result, singletonList(input)),
                input,
                mask,
                isDecimal ? VARBINARY : type);
    }

    private VariableReferenceExpression partial(
            CallExpression function,
            VariableReferenceExpression input,
            @Nullable VariableReferenceExpression mask,
            Type state) {
        CallExpression call = new CallExpression(
                function.getDisplayName(), function.getFunctionHandle(), state, singletonList(input));
        Aggregation aggregation = new Aggregation(
                call,
                Optional.empty(),
                Optional.empty(),
                false,
                Optional.ofNullable(mask).map(inputs::mask));
        return partials.computeIfAbsent(
                aggregation, added -> planning.variables.newVariable(function.getDisplayName(), state));
    }

    private static RowExpression requireType(RowExpression built, Type state, String shown) throws DeclinedException {
        require(built.getType().equals(state), shown);
        return built;
    }

    private static void require(boolean condition, String otherwise) throws DeclinedException {
        if (!condition) {
            throw new DeclinedException(Reason.UNSUPPORTED_AGGREGATE, otherwise);
        }
    }
}
