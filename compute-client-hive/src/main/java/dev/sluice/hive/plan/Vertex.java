package dev.sluice.hive.plan;

import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.TezWork;
import org.jspecify.annotations.Nullable;

/** A vertex that scans a table, in its graph. */
final class Vertex {
    final MapWork work;
    final TezWork graph;

    /** If so, it will not run. */
    final boolean isExplained;

    Vertex(MapWork work, TezWork graph, boolean isExplained) {
        this.work = work;
        this.graph = graph;
        this.isExplained = isExplained;
    }

    @Nullable
    BaseWork neighbour(@Nullable String name) {
        return graph.getWorkMap().get(name);
    }
}
