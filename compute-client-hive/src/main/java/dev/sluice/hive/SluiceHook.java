package dev.sluice.hive;

import dev.sluice.client.settings.ClientSettings;
import dev.sluice.client.settings.Mode;
import dev.sluice.hive.plan.Installation;
import dev.sluice.hive.plan.QueryPlanner;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.parse.AbstractSemanticAnalyzerHook;
import org.apache.hadoop.hive.ql.parse.HiveSemanticAnalyzerHookContext;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The value for {@code hive.semantic.analyzer.hook}. Hive calls it once a plan is complete and vectorized. */
public final class SluiceHook extends AbstractSemanticAnalyzerHook {
    private static final Logger LOG = LoggerFactory.getLogger(SluiceHook.class);

    @Override
    public void postAnalyze(HiveSemanticAnalyzerHookContext context, List<Task<?>> roots) throws SemanticException {
        try {
            QueryPlanner planner = new QueryPlanner(roots);
            if (planner.hasScans()) {
                HiveConf hive = (HiveConf) context.getConf();
                ClientSettings settings = settings(hive);
                if (settings.mode() != Mode.OFF) {
                    Installation.rejectSessionJar(
                            hive, Utilities.getResourceFiles(hive, SessionState.ResourceType.JAR));
                    planner.rewrite(settings, hive);
                }
            }
        } catch (IOException | RuntimeException | LinkageError e) {
            LOG.warn("Sluice failed to plan this query, which runs without it", e);
        }
    }

    private static ClientSettings settings(HiveConf hive) throws SemanticException {
        try {
            return new ClientSettings("", hive::get);
        } catch (IllegalArgumentException e) {
            throw new SemanticException(e.getMessage(), e);
        }
    }
}
