package dev.sluice.presto.plan;

import static java.util.Arrays.asList;
import static java.util.stream.Collectors.toList;

import com.facebook.presto.common.RuntimeUnit;
import com.facebook.presto.common.type.Type;
import com.facebook.presto.spi.ConnectorSession;
import com.facebook.presto.spi.VariableAllocator;
import com.facebook.presto.spi.connector.Connector;
import com.facebook.presto.spi.connector.ConnectorContext;
import com.facebook.presto.spi.function.FunctionKind;
import com.facebook.presto.spi.plan.Assignments;
import com.facebook.presto.spi.plan.PlanNode;
import com.facebook.presto.spi.plan.PlanNodeIdAllocator;
import com.facebook.presto.spi.plan.ProjectNode;
import com.facebook.presto.spi.relation.CallExpression;
import com.facebook.presto.spi.relation.RowExpression;
import com.facebook.presto.spi.relation.VariableReferenceExpression;
import dev.sluice.client.settings.ClientSettings;
import dev.sluice.presto.read.HiveFiles;
import dev.sluice.presto.version.PrestoVersion;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Reasons;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What the scans of one query are planned with. */
final class Planning {
    final Connector hive;
    final HiveFiles files;
    final ConnectorContext context;
    final ConnectorSession session;
    final ClientSettings settings;
    final VariableAllocator variables;
    final PlanNodeIdAllocator ids;

    Planning(
            Connector hive,
            HiveFiles files,
            ConnectorContext context,
            ConnectorSession session,
            ClientSettings settings,
            VariableAllocator variables,
            PlanNodeIdAllocator ids) {
        this.hive = hive;
        this.files = files;
        this.context = context;
        this.session = session;
        this.settings = settings;
        this.variables = variables;
        this.ids = ids;
    }

    /** As EXPLAIN writes it. */
    String describe(RowExpression expression) {
        return context.getRowExpressionService().formatRowExpression(session, expression);
    }

    boolean isDeterministic(RowExpression expression) {
        return context.getRowExpressionService().getDeterminismEvaluator().isDeterministic(expression);
    }

    /** A call of a built-in function, or of the plugin's. The types must be exactly those of one of its signatures. */
    CallExpression call(String name, Type result, RowExpression... arguments) {
        List<Type> parameters =
                Arrays.stream(arguments).map(RowExpression::getType).collect(toList());
        return new CallExpression(
                name,
                PrestoVersion.builtIn(context, name, FunctionKind.SCALAR, result, parameters),
                result,
                asList(arguments));
    }

    ProjectNode project(PlanNode source, Map<VariableReferenceExpression, ? extends RowExpression> assignments) {
        return new ProjectNode(
                source.getSourceLocation(),
                ids.getNextId(),
                source,
                new Assignments(new LinkedHashMap<>(assignments)),
                ProjectNode.Locality.LOCAL);
    }

    /** Counts a scan that stays with Presto, in the query's runtime statistics. */
    void count(Reason reason) {
        session.getRuntimeStats().addMetricValue("sluice_not_pushed_" + Reasons.label(reason), RuntimeUnit.NONE, 1);
    }
}
