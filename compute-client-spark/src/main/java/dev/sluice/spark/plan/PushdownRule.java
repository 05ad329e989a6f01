package dev.sluice.spark.plan;

import static java.util.Objects.requireNonNull;

import dev.sluice.client.settings.ClientSettings;
import dev.sluice.client.settings.Mode;
import dev.sluice.spark.join.JoinFilterPlanner;
import dev.sluice.spark.translate.JoinKeys;
import dev.sluice.spark.translate.ScanChain;
import java.util.IdentityHashMap;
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
 * Puts a Sluice node over every file scan of a physical plan. Running it again changes nothing. Join filters
 * apart, what it does below an exchange does not depend on what is above, or Spark would no longer find equal exchanges
 * to reuse.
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
            return settings.mode() == Mode.OFF
                    ? plan
                    : new Pass(settings).rewrite(withJoinFilters(plan, settings), null, false);
        } catch (Exception | LinkageError e) {
            // Spark's Scala throws checked exceptions undeclared, as when a folder cannot be listed.
            if (e instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            LOG.warn("Sluice failed to plan this query, which runs without it", e);
            return plan;
        }
    }

    private SparkPlan withJoinFilters(SparkPlan plan, ClientSettings settings) {
        return session.sessionState().conf().exchangeReuseEnabled() && OtherRules.allowNodeOnScan(session)
                ? new JoinFilterPlanner(
                                JoinKeys::isPushable,
                                settings.mode() == Mode.ALWAYS,
                                !RepeatableOutput.isRequired(plan.conf()))
                        .plan(plan)
                : plan;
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

    /** One walk over a plan. */
    private static final class Pass {
        private final ClientSettings settings;
        /** A broadcast appears once more for each scan that it filters, and all must stay the same plan. */
        private final IdentityHashMap<SparkPlan, SparkPlan> exchanges = new IdentityHashMap<>();

        Pass(ClientSettings settings) {
            this.settings = settings;
        }

        SparkPlan rewrite(SparkPlan node, @Nullable SparkPlan parent, boolean inputFileReadAbove) {
            if (node instanceof SluiceNode) {
                return node;
            }
            if (SkippedScans.isForeign(node)) {
                return SkippedScans.markForeign(node);
            }
            if (node instanceof Exchange) {
                return rewriteExchange(node);
            }
            ScanChain chain = ScanChain.endingAt(node);
            if (chain == null) {
                return node.mapChildren(child -> rewrite(child, node, inputFileReadAbove || readsInputFile(node)));
            }
            boolean inputFileRead = inputFileReadAbove || node.exists(PushdownRule::readsInputFile);
            SparkPlan withBroadcasts = rewriteBroadcasts(node);
            return new ChainPlanner(requireNonNull(ScanChain.endingAt(withBroadcasts)), settings, parent)
                    .plan(inputFileRead);
        }

        private SparkPlan rewriteBroadcasts(SparkPlan node) {
            return node instanceof Exchange ? rewriteExchange(node) : node.mapChildren(this::rewriteBroadcasts);
        }

        private SparkPlan rewriteExchange(SparkPlan exchange) {
            SparkPlan rewritten = exchanges.get(exchange);
            if (rewritten == null) {
                rewritten = exchange.mapChildren(child -> rewrite(child, exchange, false));
                exchanges.put(exchange, rewritten);
            }
            return rewritten;
        }
    }
}
