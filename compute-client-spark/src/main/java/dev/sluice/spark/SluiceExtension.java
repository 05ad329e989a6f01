package dev.sluice.spark;

import dev.sluice.spark.plan.PushdownRule;
import java.util.Optional;
import java.util.ResourceBundle;
import org.apache.spark.package$;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.ColumnarRule;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.FilePartition;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;
import scala.util.Properties;

/** The class to add to {@code spark.sql.extensions}. It has to link under any Spark and Scala. */
public final class SluiceExtension extends AbstractFunction1<SparkSessionExtensions, BoxedUnit> {
    private static final Logger LOG = LoggerFactory.getLogger(SluiceExtension.class);
    /** Decided, and so logged, once however many sessions there are. */
    private static final boolean SUPPORTED = checkVersions();

    @Override
    public BoxedUnit apply(SparkSessionExtensions extensions) {
        if (SUPPORTED) {
            Hooks.inject(extensions);
        }
        return BoxedUnit.UNIT;
    }

    private static boolean checkVersions() {
        try {
            Optional<String> objection = SupportedVersions.objection(
                    ResourceBundle.getBundle("dev.sluice.spark.build").getString("scala"),
                    package$.MODULE$.SPARK_VERSION(),
                    Properties.versionNumberString());
            if (objection.isPresent()) {
                LOG.warn("Sluice stays off: {}.", objection.get());
                return false;
            }
            Hooks.linkFallback();
            return true;
        } catch (RuntimeException | LinkageError e) {
            LOG.warn(
                    "Sluice stays off: its jar does not link against this build of Spark. Build it against that one.",
                    e);
            return false;
        }
    }

    /** A class of its own, so that nothing it names is loaded under a Spark that it was not built for. */
    private static final class Hooks {
        /** Planning survives a vendor's other signatures, but a task that falls back would not. */
        static void linkFallback() {
            new FilePartition(0, new PartitionedFile[] {new PartitionedFile(null, null, 0, 0, null, 0, 0, null)});
        }

        static void inject(SparkSessionExtensions extensions) {
            // The columnar hook sees every plan, but an adaptive one only stage by stage, too late for EXPLAIN.
            extensions.injectQueryStagePrepRule(PushdownRule::new);
            extensions.injectColumnar(session -> new ColumnarRule() {
                @Override
                public Rule<SparkPlan> preColumnarTransitions() {
                    return new PushdownRule(session);
                }
            });
        }
    }
}
