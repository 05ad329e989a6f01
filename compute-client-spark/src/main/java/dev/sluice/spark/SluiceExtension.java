package dev.sluice.spark;

import dev.sluice.spark.plan.PushdownRule;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.ColumnarRule;
import org.apache.spark.sql.execution.SparkPlan;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

/** The class to add to {@code spark.sql.extensions}. */
public final class SluiceExtension extends AbstractFunction1<SparkSessionExtensions, BoxedUnit> {
    @Override
    public BoxedUnit apply(SparkSessionExtensions extensions) {
        // The columnar hook sees every plan, but an adaptive one only stage by stage, too late for EXPLAIN.
        extensions.injectQueryStagePrepRule(PushdownRule::new);
        extensions.injectColumnar(session -> new ColumnarRule() {
            @Override
            public Rule<SparkPlan> preColumnarTransitions() {
                return new PushdownRule(session);
            }
        });
        return BoxedUnit.UNIT;
    }
}
