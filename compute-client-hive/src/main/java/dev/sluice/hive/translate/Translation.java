package dev.sluice.hive.translate;

import dev.sluice.client.DeclinedException;
import dev.sluice.client.expression.Calls;
import dev.sluice.hive.version.Getters;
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
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.VectorGroupByOperator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** A fragment in the making. One that has declined something is thrown away, since it may list unused columns. */
public final class Translation {
    private final FragmentBuilder fragment = new FragmentBuilder();
    private final ScanColumns columns;
    private final ExpressionTranslator expressions;
    private final List<Expression> projections = new ArrayList<>();
    private final List<int[]> targets = new ArrayList<>();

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
                conjuncts.forEach(fragment::filterByConjuncts);
                return;
            }
            alternatives.add(Calls.connect(Function.AND, conjuncts));
        }
        if (!alternatives.isEmpty()) {
            fragment.filterByConjuncts(Calls.connect(Function.OR, alternatives));
        }
    }

    /** Returns these columns into their places in the scan's batch. Hive fills in partition columns itself. */
    public void addColumns(Collection<List<String>> paths) throws DeclinedException {
        for (List<String> path : paths) {
            Expression value = columns.at(path);
            if (!value.hasParameter()) {
                addTarget(projections.size(), columns.place(path));
                project(value);
            }
        }
    }

    /** Declares the next join filter. Keys that a split fixes are left to dynamic partition pruning. */
    public void addJoinKey(List<Projection> before, ExprNodeDesc expression) throws DeclinedException {
        Expression key = expressions.after(before).value(expression);
        Calls.require(Types.isJoinKey(key.getType()), "a key of type " + expression.getTypeString());
        Calls.require(readsFile(key), "a key that is not in the files");
        fragment.joinFilter(key);
    }

    public void addLimit(long rows) {
        fragment.limit(rows);
    }

    /** Comes after the columns. A key that is not among them becomes a further projection, which has no target. */
    public void addTopN(List<Projection> before, ReduceSinkDesc sink, long rows) throws DeclinedException {
        List<ExprNodeDesc> keys = Getters.keys(sink);
        for (int index = 0; index < keys.size(); index++) {
            Expression key = expressions.after(before).value(keys.get(index));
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
        fragment.limit(rows);
    }

    /** Returns partial aggregates into the batch that the operator would itself have passed on. */
    public void addAggregate(List<Projection> before, VectorGroupByOperator operator) throws DeclinedException {
        ExpressionTranslator input = expressions.after(before);
        TypeInfo[] types = operator.getOutputVectorizationContext().getInitialTypeInfos();
        List<ExprNodeDesc> keys = Getters.keys(operator.getConf());
        for (ExprNodeDesc key : keys) {
            fragment.groupBy(Conversions.convert(input.value(key), HiveTypes.type(types[targets.size()])));
            addTarget(targets.size(), targets.size());
        }
        for (AggregationDesc aggregate : Getters.measures(operator.getConf())) {
            Measure measure = Measures.translate(aggregate, input, types[targets.size()]);
            addTarget(keys.size() + fragment.measure(measure), targets.size());
        }
    }

    public Fragment fragment() {
        return fragment.build();
    }

    public Parameters parameters() {
        return columns.parameters;
    }

    /**
     * Where the output goes. Each entry holds the number of one of the fragment's output columns, then that of a column of
     * Hive's batch, and then that of a field for each struct that is entered.
     */
    public List<int[]> targets() {
        return targets;
    }

    private void addTarget(int output, int... place) {
        targets.add(IntStream.concat(IntStream.of(output), IntStream.of(place)).toArray());
    }

    private static boolean readsFile(Expression expression) {
        return expression.hasColumn() || expression.getArgumentsList().stream().anyMatch(Translation::readsFile);
    }

    private void project(Expression projection) {
        projections.add(projection);
        fragment.project(projection);
    }
}
