package dev.sluice.presto.plan;

import static java.util.stream.Collectors.toList;

import com.facebook.presto.spi.ConnectorPlanOptimizer;
import com.facebook.presto.spi.ConnectorSession;
import com.facebook.presto.spi.VariableAllocator;
import com.facebook.presto.spi.connector.Connector;
import com.facebook.presto.spi.connector.ConnectorContext;
import com.facebook.presto.spi.plan.PlanNode;
import com.facebook.presto.spi.plan.PlanNodeIdAllocator;
import dev.sluice.client.settings.ClientSettings;
import dev.sluice.client.settings.Mode;
import dev.sluice.presto.read.HiveFiles;
import dev.sluice.presto.settings.CatalogSettings;
import dev.sluice.protocol.Reason;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds each scan with the nodes above it that agents can stand in for, and has them planned. */
public final class PushdownOptimizer implements ConnectorPlanOptimizer {
    private static final Logger LOG = LoggerFactory.getLogger(PushdownOptimizer.class);

    private final Connector hive;
    private final CatalogSettings settings;
    private final HiveFiles files;
    private final ConnectorContext context;

    public PushdownOptimizer(Connector hive, CatalogSettings settings, HiveFiles files, ConnectorContext context) {
        this.hive = hive;
        this.settings = settings;
        this.files = files;
        this.context = context;
    }

    @Override
    public PlanNode optimize(
            PlanNode plan, ConnectorSession session, VariableAllocator variables, PlanNodeIdAllocator ids) {
        ClientSettings ofSession = settings.of(session);
        return ofSession.mode() == Mode.OFF
                ? plan
                : rewrite(plan, new Planning(hive, files, context, session, ofSession, variables, ids));
    }

    private static PlanNode rewrite(PlanNode node, Planning planning) {
        ScanChain chain = ScanChain.endingAt(node);
        if (chain == null) {
            List<PlanNode> sources = node.getSources().stream()
                    .map(source -> rewrite(source, planning))
                    .collect(toList());
            return sources.equals(node.getSources()) ? node : node.replaceChildren(sources);
        }
        try {
            return chain.isOnlyRead() ? new ScanPlanner(chain, planning).plan() : node;
        } catch (RuntimeException | LinkageError e) {
            LOG.warn(
                    "Sluice failed to plan a scan in query {}, which Presto runs itself",
                    planning.session.getQueryId(),
                    e);
            planning.count(Reason.INTERNAL_ERROR);
            return node;
        }
    }
}
