package dev.sluice.presto.plan;

import com.facebook.presto.spi.plan.PlanNode;
import com.facebook.presto.spi.relation.RowExpression;
import java.util.List;

/** How the nodes above a scan's filter take served pages beside raw ones. */
interface Rewrite {
    /** What remains of the filter for served pages, over the columns that they hold. */
    List<RowExpression> residual();

    /** Returns the chain's new top. Its outputs are those of the old. */
    PlanNode above(PlanNode filtered);
}
