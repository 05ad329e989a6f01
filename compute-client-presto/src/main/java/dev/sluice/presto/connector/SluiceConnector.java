package dev.sluice.presto.connector;

import com.facebook.presto.spi.ColumnHandle;
import com.facebook.presto.spi.ConnectorPlanOptimizer;
import com.facebook.presto.spi.ConnectorSession;
import com.facebook.presto.spi.ConnectorTableHandle;
import com.facebook.presto.spi.ConnectorTableLayoutHandle;
import com.facebook.presto.spi.Constraint;
import com.facebook.presto.spi.connector.Connector;
import com.facebook.presto.spi.connector.ConnectorContext;
import com.facebook.presto.spi.connector.ConnectorMetadata;
import com.facebook.presto.spi.connector.ConnectorPlanOptimizerProvider;
import com.facebook.presto.spi.connector.ConnectorTransactionHandle;
import dev.sluice.presto.connector.Forwarding.Answer;
import dev.sluice.presto.handle.SluiceColumn;
import dev.sluice.presto.plan.PushdownOptimizer;
import dev.sluice.presto.read.HiveFiles;
import dev.sluice.presto.read.SluicePageSources;
import dev.sluice.presto.settings.CatalogSettings;
import dev.sluice.presto.version.PrestoVersion;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The Hive connector with one more plan optimizer and page source. Tables, layouts and splits stay Hive's own, so no write
 * ever meets a handle that Sluice has narrowed.
 */
final class SluiceConnector {
    private SluiceConnector() {}

    static Connector around(Connector hive, CatalogSettings settings, HiveFiles files, ConnectorContext context) {
        PushdownOptimizer optimizer = new PushdownOptimizer(hive, settings, files, context);
        Map<String, Answer> answers = new HashMap<>();
        answers.put("getMetadata", arguments -> metadata(hive.getMetadata((ConnectorTransactionHandle) arguments[0])));
        answers.put(
                "getPageSourceProvider",
                none -> new SluicePageSources(hive.getPageSourceProvider(), settings, files, context.getTypeManager()));
        answers.put(
                "getConnectorPlanOptimizerProvider",
                none -> optimizers(hive.getConnectorPlanOptimizerProvider(), optimizer));
        answers.put("getSessionProperties", none -> settings.withSessionProperties(hive.getSessionProperties()));
        return Forwarding.to(hive, Connector.class, answers);
    }

    /** Presto asks about every column of a scan, for its events and for the estimates in EXPLAIN. */
    @SuppressWarnings("unchecked") // The arguments are those of the methods named.
    static ConnectorMetadata metadata(ConnectorMetadata hive) {
        Map<String, Answer> answers = new HashMap<>();
        answers.put(
                "getColumnMetadata",
                arguments -> arguments[2] instanceof SluiceColumn
                        ? PrestoVersion.describe((SluiceColumn) arguments[2])
                        : hive.getColumnMetadata(
                                (ConnectorSession) arguments[0], (ConnectorTableHandle) arguments[1], (ColumnHandle)
                                        arguments[2]));
        answers.put(
                "getTableStatistics",
                arguments -> hive.getTableStatistics(
                        (ConnectorSession) arguments[0],
                        (ConnectorTableHandle) arguments[1],
                        (Optional<ConnectorTableLayoutHandle>) arguments[2],
                        SluiceColumn.without((List<ColumnHandle>) arguments[3]),
                        (Constraint<ColumnHandle>) arguments[4]));
        return Forwarding.to(hive, ConnectorMetadata.class, answers);
    }

    /** Sluice comes last: joins have been ordered by then, and Hive's rules take every column for their own. */
    private static ConnectorPlanOptimizerProvider optimizers(
            ConnectorPlanOptimizerProvider hive, PushdownOptimizer sluice) {
        Set<ConnectorPlanOptimizer> physical = new LinkedHashSet<>(hive.getPhysicalPlanOptimizers());
        physical.add(sluice);
        return Forwarding.to(
                hive,
                ConnectorPlanOptimizerProvider.class,
                Collections.singletonMap("getPhysicalPlanOptimizers", none -> physical));
    }
}
