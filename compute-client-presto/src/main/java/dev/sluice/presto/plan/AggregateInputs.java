package dev.sluice.presto.plan;

import static com.facebook.presto.common.type.BigintType.BIGINT;
import static com.facebook.presto.common.type.BooleanType.BOOLEAN;
import static com.facebook.presto.common.type.UnknownType.UNKNOWN;
import static java.util.Arrays.asList;
import static java.util.Collections.singletonList;

import com.facebook.presto.common.function.OperatorType;
import com.facebook.presto.common.type.CharType;
import com.facebook.presto.common.type.Decimals;
import com.facebook.presto.common.type.Type;
import com.facebook.presto.expressions.LogicalRowExpressions;
import com.facebook.presto.spi.plan.PlanNode;
import com.facebook.presto.spi.plan.ProjectNode;
import com.facebook.presto.spi.relation.ConstantExpression;
import com.facebook.presto.spi.relation.RowExpression;
import com.facebook.presto.spi.relation.SpecialFormExpression;
import com.facebook.presto.spi.relation.SpecialFormExpression.Form;
import com.facebook.presto.spi.relation.VariableReferenceExpression;
import dev.sluice.client.DeclinedException;
import dev.sluice.client.expression.Calls;
import dev.sluice.client.expression.IeeeComparisons;
import dev.sluice.presto.handle.SluiceColumn.Raw;
import dev.sluice.presto.translate.PrestoTypes;
import dev.sluice.presto.translate.ScanColumns;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Expressions;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.MeasureKind;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.Values;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The projections below a partial aggregate, made to give an agent's keys and measures for a served page and the stock values
 * for a raw one. A stored column needs no computing: the page source puts it where the measure would be.
 */
final class AggregateInputs {
    /** A short decimal's column holds a {@code long}, whatever its precision, so a larger sum is handed back. */
    private static final int SHORT_SUM_DIGITS = 18;

    private final ScanChain chain;
    private final Planning planning;
    private final Translation translation;
    private final int keyCount;
    private final Map<VariableReferenceExpression, RowExpression> assignments = new LinkedHashMap<>();
    private final Map<List<Object>, VariableReferenceExpression> made = new HashMap<>();
    private final Set<VariableReferenceExpression> maskedArguments = new LinkedHashSet<>();

    AggregateInputs(ScanChain chain, Planning planning, Translation translation, List<VariableReferenceExpression> keys)
            throws DeclinedException {
        this.chain = chain;
        this.planning = planning;
        this.translation = translation;
        keyCount = keys.size();
        for (int output = 0; output < keyCount; output++) {
            VariableReferenceExpression key = keys.get(output);
            translation.fragment.groupBy(value(key));
            VariableReferenceExpression stored = chain.scanned(key);
            if (stored != null) {
                translation.fill(stored, output);
            }
            // Presto may have built on a key's being constant.
            boolean isKept = stored != null || chain.origin(key) instanceof ConstantExpression;
            assignments.put(key, isKept ? chain.definition(key) : computed(output, chain.definition(key)));
        }
    }

    VariableReferenceExpression extreme(
            MeasureKind kind, VariableReferenceExpression argument, @Nullable VariableReferenceExpression mask)
            throws DeclinedException {
        if (argument.getType() instanceof CharType) {
            throw new DeclinedException(Reason.UNSUPPORTED_AGGREGATE, "an extreme of a CHAR");
        }
        Expression value = masked(argument, mask);
        dev.sluice.protocol.Type type = value.getType();
        if (Types.isFloating(type)) {
            // Presto keeps a NaN only if it comes first. No integer holds one, so this hands its unit back.
            Expression failure =
                    Calls.call(Function.CAST, type, Calls.call(Function.CAST_TRUNCATING, Types.INT64, value));
            value = Calls.call(Function.CASE, type, IeeeComparisons.isNaN(value), failure, value);
        }
        return input(measure(kind, value, type), argument, argument.getType());
    }

    VariableReferenceExpression sum(
            VariableReferenceExpression argument, Type type, @Nullable VariableReferenceExpression mask)
            throws DeclinedException {
        Expression value = masked(argument, mask);
        dev.sluice.protocol.Type sum = PrestoTypes.type(type);
        if (Types.isDecimal(sum)) {
            sum = Types.decimal(
                    Decimals.isShortDecimal(type) ? SHORT_SUM_DIGITS : Types.MAX_DECIMAL_PRECISION, sum.getScale());
        } else if (!value.getType().equals(sum)) {
            value = Calls.call(Function.CAST, sum, value);
        }
        return input(measure(MeasureKind.SUM, value, sum), argument, type);
    }

    /** How many rows a row stands for, of those whose argument is not NULL. */
    VariableReferenceExpression weight(
            @Nullable VariableReferenceExpression argument, @Nullable VariableReferenceExpression mask)
            throws DeclinedException {
        Expression counted =
                argument != null ? masked(argument, mask) : mask == null ? null : where(mask, Calls.integer(1));
        int output = measure(MeasureKind.COUNT, counted, Types.INT64);
        VariableReferenceExpression stored = argument == null ? null : chain.scanned(argument);
        return made.computeIfAbsent(asList(output, argument), added -> {
            if (argument == null || stored != null) {
                return passOn(translation.add(BIGINT, output, argument == null ? Raw.ONE : Raw.ONE_IF_SOURCE, stored));
            }
            RowExpression isNull = new SpecialFormExpression(Form.IS_NULL, BOOLEAN, chain.definition(argument));
            return assign(computed(
                    output,
                    new SpecialFormExpression(
                            Form.IF,
                            BIGINT,
                            isNull,
                            new ConstantExpression(0L, BIGINT),
                            new ConstantExpression(1L, BIGINT))));
        });
    }

    /** Agents have applied it already. */
    VariableReferenceExpression mask(VariableReferenceExpression mask) {
        return made.computeIfAbsent(
                singletonList(mask),
                added -> assign(translation.ifServed(LogicalRowExpressions.TRUE_CONSTANT, chain.definition(mask))));
    }

    /**
     * Presto computes these for every row, and so raises their errors, even where only one branch or a mask leads to them.
     * Counting them makes agents do the same. It comes after all other measures.
     */
    void keepErrors() throws DeclinedException {
        for (int level = 0; level < chain.projections.size() - 1; level++) {
            for (RowExpression expression :
                    chain.projections.get(level).getAssignments().getExpressions()) {
                if (isComputed(expression)) {
                    measure(MeasureKind.COUNT, translation.above(level).translate(expression), Types.INT64);
                }
            }
        }
        for (VariableReferenceExpression argument : maskedArguments) {
            if (isComputed(chain.definition(argument))) {
                measure(MeasureKind.COUNT, value(argument), Types.INT64);
            }
        }
    }

    PlanNode above(PlanNode filtered) {
        PlanNode source = filtered;
        for (ProjectNode lower : chain.projections.subList(0, Math.max(0, chain.projections.size() - 1))) {
            Map<VariableReferenceExpression, RowExpression> guarded = new LinkedHashMap<>();
            lower.getAssignments()
                    .getMap()
                    .forEach((variable, expression) -> guarded.put(
                            variable,
                            isComputed(expression)
                                    ? translation.ifServed(
                                            new ConstantExpression(null, expression.getType()), expression)
                                    : expression));
            translation.addedVariables().forEach(variable -> guarded.put(variable, variable));
            source = planning.project(source, guarded);
        }
        return planning.project(source, assignments);
    }

    private VariableReferenceExpression input(int output, VariableReferenceExpression argument, Type type) {
        return made.computeIfAbsent(asList(output, argument), added -> {
            VariableReferenceExpression stored = chain.scanned(argument);
            if (!type.equals(argument.getType())) {
                return assign(computed(
                        output,
                        planning.call(
                                OperatorType.CAST.getFunctionName().getObjectName(),
                                type,
                                chain.definition(argument))));
            }
            return stored != null
                    ? passOn(translation.add(type, output, Raw.SOURCE, stored))
                    : assign(computed(output, chain.definition(argument)));
        });
    }

    private int measure(MeasureKind kind, @Nullable Expression argument, dev.sluice.protocol.Type type) {
        return keyCount + translation.fragment.measure(kind, argument, type);
    }

    private Expression value(VariableReferenceExpression variable) throws DeclinedException {
        Expression value = translation.ofProjections.translate(variable);
        // Where only a decimal's precision grows, Presto writes no cast.
        dev.sluice.protocol.Type type =
                variable.getType().equals(UNKNOWN) ? value.getType() : PrestoTypes.type(variable.getType());
        Calls.require(Types.areComparable(value.getType(), type), "a value of another type");
        return value;
    }

    private Expression masked(VariableReferenceExpression argument, @Nullable VariableReferenceExpression mask)
            throws DeclinedException {
        if (mask == null) {
            return value(argument);
        }
        maskedArguments.add(argument);
        return where(mask, value(argument));
    }

    private Expression where(VariableReferenceExpression mask, Expression value) throws DeclinedException {
        return Calls.call(
                Function.CASE, value.getType(), value(mask), value, Expressions.literal(value.getType(), Values.NULL));
    }

    private RowExpression computed(int output, RowExpression fromRaw) {
        return translation.ifServed(translation.add(fromRaw.getType(), output, Raw.NULL, null), fromRaw);
    }

    private VariableReferenceExpression assign(RowExpression expression) {
        VariableReferenceExpression variable = planning.variables.newVariable("expr", expression.getType());
        assignments.put(variable, expression);
        return variable;
    }

    private VariableReferenceExpression passOn(VariableReferenceExpression added) {
        assignments.put(added, added);
        return added;
    }

    private static boolean isComputed(RowExpression expression) {
        return !ScanColumns.isPath(expression) && !(expression instanceof ConstantExpression);
    }
}
