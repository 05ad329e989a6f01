package dev.sluice.hive.translate;

import dev.sluice.client.DeclinedException;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.FileFormat;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.FragmentBuilder;
import dev.sluice.protocol.Function;
import dev.sluice.protocol.Measure;
import dev.sluice.protocol.SortKey;
import dev.sluice.protocol.Types;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.VectorGroupByOperator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** A fragment in the making. One that has declined something is thrown away, since it may list unused columns. */
public final class Translation {
    private final FragmentBuilder fragment = new FragmentBuilder();
    private final ScanColumns columns;
    private final ExpressionTranslator expressions;
    private final List<Expression> projections = new ArrayList<>();
    private final List<Integer> targets = new ArrayList<>();

    public Translation(VectorizedRowBatchCtx layout, FileFormat format) {
        columns = new ScanColumns(layout, format, fragment);
        expressions = new ExpressionTranslator(columns);
    }

    /** Keeps the rows that pass all conjuncts of at least one branch. */
    public void addFilter(List<List<ExprNodeDesc>> branches) throws DeclinedException {
        List<Expression> alternatives = new ArrayList<>();
        for (List<ExprNodeDesc> branch : branches) {
            List<Expression> conjuncts = new ArrayList<>();
            for (ExprNodeDesc conjunct : branch) {
                conjuncts.add(expressions.condition(conjunct));
            }
            if (branches.size() == 1) {
                conjuncts.forEach(this::addConjunct);
                return;
            }
            alternatives.add(Calls.connect(Function.AND, conjuncts));
        }
        if (!alternatives.isEmpty()) {
            addConjunct(Calls.connect(Function.OR, alternatives));
        }
    }

    /** Returns these columns into their places in the scan's batch. Hive fills in partition columns itself. */
    public void addColumns(Collection<String> names) throws DeclinedException {
        for (String name : names) {
            int position = columns.position(name);
            if (columns.isStored(position)) {
                targets.add(position);
                project(columns.named(name));
            }
        }
    }

    public void addLimit(long rows) {
        fragment.limit(rows);
    }

    /** Comes after the columns. A key that is not among them becomes a further projection, which has no target. */
    public void addTopN(List<SelectDesc> before, ReduceSinkDesc sink) throws DeclinedException {
        for (int index = 0; index < sink.getKeyCols().size(); index++) {
            Expression key = expressions.after(before).value(sink.getKeyCols().get(index));
            // Hive's shuffle puts -0.0 before 0.0, and agents take them for a tie.
            Calls.require(!Types.isFloating(key.getType()), "an order by floating-point numbers");
            if (!projections.contains(key)) {
                project(key);
            }
            fragment.orderBy(SortKey.newBuilder()
                    .setProjection(projections.indexOf(key))
                    .setDescending(sink.getOrder().charAt(index) == '-')
                    .setNullsFirst(sink.getNullOrder().charAt(index) == 'a')
                    .build());
        }
        fragment.limit(sink.getTopN());
    }

    /** Returns partial aggregates into the batch that the operator would itself have passed on. */
    public void addAggregate(List<SelectDesc> before, VectorGroupByOperator operator) throws DeclinedException {
        ExpressionTranslator input = expressions.after(before);
        TypeInfo[] types = operator.getOutputVectorizationContext().getInitialTypeInfos();
        List<ExprNodeDesc> keys = operator.getConf().getKeys();
        for (ExprNodeDesc key : keys) {
            fragment.groupBy(Calls.convert(input.value(key), HiveTypes.type(types[targets.size()])));
            targets.add(targets.size());
        }
        for (AggregationDesc aggregate : operator.getConf().getAggregators()) {
            Measure measure = Measures.translate(aggregate, input, types[targets.size()]);
            targets.add(keys.size() + fragment.measure(measure));
        }
    }

    public Fragment fragment() {
        return fragment.build();
    }

    public Parameters parameters() {
        return columns.parameters;
    }

    /** For each column of the batch that is filled, the fragment's output column, or -1 if it has none. */
    public int[] sources() {
        if (fragment().hasAggregation()) {
            return targets.stream().mapToInt(Integer::intValue).toArray();
        }
        int width = targets.isEmpty() ? 0 : Collections.max(targets) + 1;
        return IntStream.range(0, width).map(targets::indexOf).toArray();
    }

    /** Agents order conjuncts by cost and prune by each, so the halves of a BETWEEN go separately. */
    private void addConjunct(Expression conjunct) {
        if (conjunct.getFunction() == Function.AND) {
            conjunct.getArgumentsList().forEach(this::addConjunct);
        } else {
            fragment.filter(conjunct);
        }
    }

    private void project(Expression projection) {
        projections.add(projection);
        fragment.project(projection);
    }
}
