package dev.sluice.hive.plan;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.TezWork;
import org.apache.tez.dag.api.TezConfiguration;

/** Tez fails a query that has too many counters, so Sluice adds its own only where they surely fit. */
final class CounterBudget {
    static final String LIMIT = TezConfiguration.TEZ_COUNTERS_MAX;

    /** Tez has about 50 for a whole graph, and Sluice 8 and one for each reason of a hand-back. */
    private static final int PER_GRAPH = 72;

    private static final int PER_SCAN = 5;
    private static final int PER_INPUT_OR_OUTPUT = 25;
    private static final Configuration TEZ_SITE = new TezConfiguration(false);

    private CounterBudget() {}

    static boolean hasRoom(TezWork graph, Configuration hive) {
        boolean countsEachEdge = Boolean.parseBoolean(setting("tez.task.generate.counters.per.io", "false", hive));
        int counters = PER_GRAPH;
        for (BaseWork vertex : graph.getAllWork()) {
            counters += 1 + vertex.getAllOperators().size() + (vertex instanceof MapWork ? PER_SCAN : 0);
            counters += countsEachEdge ? (1 + 2 * graph.getChildren(vertex).size()) * PER_INPUT_OR_OUTPUT : 0;
        }
        // Hive gives Tez the far lower limit of MapReduce, unless Tez's own is set.
        return counters <= Integer.parseInt(setting(LIMIT, hive.getTrimmed("mapreduce.job.counters.max", "120"), hive));
    }

    private static String setting(String name, String otherwise, Configuration hive) {
        return hive.getTrimmed(name, TEZ_SITE.getTrimmed(name, otherwise));
    }
}
