package dev.sluice.hive.plan;

import static java.util.stream.Collectors.joining;

import dev.sluice.client.DeclinedException;
import dev.sluice.hive.route.RouteDesc;
import dev.sluice.hive.translate.Translation;
import dev.sluice.protocol.Reason;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDescUtils;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFInBloomFilter;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPNotNull;

/** The conjuncts that agents can evaluate, for each of the branches that Hive lets share one scan. */
final class FilterParts {
    /** Empty if some branch needs every row. */
    final List<List<ExprNodeDesc>> branches = new ArrayList<>();

    private boolean whole = true;

    FilterParts(TableScanOperator scan, Supplier<Translation> trials, RouteDesc route) throws DeclinedException {
        for (Operator<?> child : scan.getChildOperators()) {
            List<ExprNodeDesc> pushed = new ArrayList<>();
            branches.add(pushed);
            if (!(child.getConf() instanceof FilterDesc)) {
                continue;
            }
            ExprNodeDesc predicate = ((FilterDesc) child.getConf()).getPredicate();
            // With fewer rows before it, a seeded or stateful function would give other values.
            if (!ExprNodeDescUtils.isDeterministic(predicate)) {
                throw new DeclinedException(Reason.NONDETERMINISTIC, predicate.getExprString());
            }
            for (ExprNodeDesc conjunct : ExprNodeDescUtils.split(predicate)) {
                try {
                    trials.get().addFilter(Collections.singletonList(Collections.singletonList(conjunct)));
                    pushed.add(conjunct);
                } catch (DeclinedException e) {
                    whole = false;
                    // A bloom filter can still go as a join filter.
                    if (!isBloomTest(conjunct)) {
                        route.noteNotPushed(e, conjunct.getExprString());
                    }
                }
            }
        }
        if (branches.stream().anyMatch(List::isEmpty)) {
            branches.clear();
        }
    }

    boolean isWhole() {
        return whole;
    }

    boolean discardsRows() {
        return !branches.isEmpty() && branches.stream().allMatch(FilterParts::discardRows);
    }

    String describe() {
        return branches.stream()
                .map(branch -> branch.stream().map(ExprNodeDesc::getExprString).collect(joining(", ", "[", "]")))
                .collect(joining(" or "));
    }

    /** Hive adds IS NOT NULL for every join key, and that seldom rejects a row. */
    static boolean discardRows(List<ExprNodeDesc> conjuncts) {
        return !conjuncts.stream().allMatch(conjunct -> calls(conjunct, GenericUDFOPNotNull.class));
    }

    static boolean isBloomTest(ExprNodeDesc conjunct) {
        return calls(conjunct, GenericUDFInBloomFilter.class);
    }

    private static boolean calls(ExprNodeDesc conjunct, Class<?> function) {
        return conjunct instanceof ExprNodeGenericFuncDesc
                && function.isInstance(((ExprNodeGenericFuncDesc) conjunct).getGenericUDF());
    }
}
