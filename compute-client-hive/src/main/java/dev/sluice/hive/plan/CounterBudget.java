package dev.sluice.hive.plan;

import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.TezWork;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.tez.dag.api.TezConfiguration;

/** Tez fails a query that has too many counters, so Sluice adds its own only where they surely fit. */
final class CounterBudget {
    static final String LIMIT = TezConfiguration.TEZ_COUNTERS_MAX;

    /** Tez has about 50 for a whole graph, and Sluice 8 and one for each reason of a hand-back. */
    private static final int PER_GRAPH = 72;

    private static final String PER_EDGE = "tez.task.generate.counters.per.io";
    private static final int PER_SCAN = 5;
    private static final int PER_INPUT_OR_OUTPUT = 25;

    /** Hive gives Tez this far lower limit, unless Tez's own is set. */
    private static final String MAPREDUCE_LIMIT = "mapreduce.job.counters.max";

    private static final int MAPREDUCE_DEFAULT = 120;
    private static final Configuration TEZ_SITE = new Configuration(false);

    static {
        TEZ_SITE.addResource(TezConfiguration.TEZ_SITE_XML);
    }

    private CounterBudget() {}

    static boolean hasRoom(TezWork graph, Configuration hive) {
        boolean countsEachEdge = hive.getBoolean(PER_EDGE, TEZ_SITE.getBoolean(PER_EDGE, false));
        int counters = PER_GRAPH;
        for (BaseWork vertex : graph.getAllWork()) {
            counters += 1 + vertex.getAllOperators().size() + (vertex instanceof MapWork ? PER_SCAN : 0);
            counters += countsEachEdge ? (1 + 2 * graph.getChildren(vertex).size()) * PER_INPUT_OR_OUTPUT : 0;
        }
        return counters
                <= limit(hive, SessionState.get().getOverriddenConfigurations().keySet());
    }

    /** Tez keeps the limit with which it started, so a session's own value cannot be trusted to raise it. */
    static int limit(Configuration hive, Set<String> setInSession) {
        int limit = hive.getInt(LIMIT, TEZ_SITE.getInt(LIMIT, hive.getInt(MAPREDUCE_LIMIT, MAPREDUCE_DEFAULT)));
        return setInSession.contains(LIMIT) || setInSession.contains(MAPREDUCE_LIMIT)
                ? Math.min(limit, TEZ_SITE.getInt(LIMIT, MAPREDUCE_DEFAULT))
                : limit;
    }
}
