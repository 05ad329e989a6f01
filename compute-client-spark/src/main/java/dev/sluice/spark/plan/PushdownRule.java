package dev.sluice.spark.plan;

import dev.sluice.client.settings.ClientSettings;
import dev.sluice.client.settings.Mode;
import dev.sluice.spark.translate.ScanChain;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.InputFileBlockLength;
import org.apache.spark.sql.catalyst.expressions.InputFileBlockStart;
import org.apache.spark.sql.catalyst.expressions.InputFileName;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.exchange.Exchange;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Puts a Sluice node over every file scan of a physical plan. Running it again changes nothing. What it does below an
 * exchange does not depend on what is above, or Spark would no longer find equal exchanges to reuse.
 */
public final class PushdownRule extends Rule<SparkPlan> {
    private static final Logger LOG = LoggerFactory.getLogger(PushdownRule.class);

    private final SparkSession session;

    public PushdownRule(SparkSession session) {
        this.session = session;
    }

    @Override
    public SparkPlan apply(SparkPlan plan) {
        // Only plans with a scan read the settings, so the SET command that mends a malformed one still runs.
        if (!plan.exists(node -> node instanceof FileSourceScanExec || SkippedScans.isForeign(node))) {
            return plan;
        }
        ClientSettings settings = ScanSettings.clientSettings(session);
        try {
            return settings.mode() == Mode.OFF ? plan : rewrite(plan, settings, null, false);
        } catch (Exception | LinkageError e) {
            // Spark's Scala throws checked exceptions undeclared, as when a folder cannot be listed.
            if (e instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            LOG.warn("Sluice failed to plan this query, which runs without it", e);
            return plan;
        }
    }

    private static SparkPlan rewrite(
            SparkPlan node, ClientSettings settings, @Nullable SparkPlan parent, boolean inputFileReadAbove) {
        if (node instanceof SluiceNode) {
            return node;
        }
        if (SkippedScans.isForeign(node)) {
            return SkippedScans.markForeign(node);
        }
        ScanChain chain = ScanChain.endingAt(node);
        if (chain != null) {
            boolean inputFileRead = inputFileReadAbove || node.exists(PushdownRule::readsInputFile);
            return new ChainPlanner(chain, settings, parent).plan(inputFileRead);
        }
        boolean inputFileRead = !(node instanceof Exchange) && (inputFileReadAbove || readsInputFile(node));
        return node.mapChildren(child -> rewrite(child, settings, node, inputFileRead));
    }

    /** These functions read a thread-local that only Spark's own reader sets. */
    private static boolean readsInputFile(SparkPlan node) {
        return node.expressions().exists(root -> root.exists(PushdownRule::isInputFileFunction));
    }

    private static boolean isInputFileFunction(Expression expression) {
        return expression instanceof InputFileName
                || expression instanceof InputFileBlockStart
                || expression instanceof InputFileBlockLength;
    }
}
