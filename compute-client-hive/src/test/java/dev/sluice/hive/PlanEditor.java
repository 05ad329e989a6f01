package dev.sluice.hive;

import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.hive.ql.exec.ExplainTask;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.parse.AbstractSemanticAnalyzerHook;
import org.apache.hadoop.hive.ql.parse.HiveSemanticAnalyzerHookContext;
import org.apache.hadoop.hive.ql.plan.MapWork;

/** A hook that runs before Sluice's, to give a real plan a property that the embedded Hive cannot produce. */
public final class PlanEditor extends AbstractSemanticAnalyzerHook {
    private static final ThreadLocal<Consumer<List<MapWork>>> EDIT = new ThreadLocal<>();

    /** Returns the setting under which a statement's vertices are edited. */
    static String editing(Consumer<List<MapWork>> edit) {
        HiveUnderTest.assumeInThisJvm();
        EDIT.set(edit);
        return "hive.semantic.analyzer.hook=" + PlanEditor.class.getName() + "," + SluiceHook.class.getName();
    }

    static TableScanOperator scan(MapWork vertex) {
        return (TableScanOperator) vertex.getAliasToWork().values().iterator().next();
    }

    @Override
    public void postAnalyze(HiveSemanticAnalyzerHookContext context, List<Task<?>> roots) {
        List<Task<?>> tasks =
                roots.get(0) instanceof ExplainTask explain ? explain.getWork().getRootTasks() : roots;
        EDIT.get()
                .accept(Utilities.getTezTasks(tasks).stream()
                        .flatMap(task -> task.getWork().getAllWork().stream())
                        .filter(MapWork.class::isInstance)
                        .map(MapWork.class::cast)
                        .toList());
    }
}
