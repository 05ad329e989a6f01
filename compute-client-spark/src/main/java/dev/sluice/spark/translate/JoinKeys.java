package dev.sluice.spark.translate;

import static dev.sluice.spark.interop.ScalaCollections.toJava;

import dev.sluice.client.DeclinedException;
import dev.sluice.client.join.KeyFilter;
import dev.sluice.client.join.KeyFilterBuilder;
import dev.sluice.protocol.FragmentBuilder;
import dev.sluice.spark.join.JoinFilter;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Which keys agents can filter a scan by, and the filters' contents. */
public final class JoinKeys {
    private static final Logger LOG = LoggerFactory.getLogger(JoinKeys.class);

    private JoinKeys() {}

    /**
     * Spark evaluates a key only for rows that reach the join, so one that can raise would lose units for nothing. A key
     * of partition columns is left to dynamic partition pruning.
     */
    public static boolean isPushable(FileSourceScanExec scan, Expression key) {
        FragmentBuilder trial = new FragmentBuilder();
        try {
            dev.sluice.protocol.Expression translated =
                    new ExpressionTranslator(new ScanColumns(scan, trial), false).translate(key);
            return KeyFilterBuilder.supports(SparkTypes.type(key.dataType()))
                    && !Risks.canRaise(translated)
                    && !Risks.needsAscii(translated)
                    && readsStoredColumn(scan, key);
        } catch (DeclinedException e) {
            return false;
        }
    }

    /** Null if the filter is too large or cannot be built. The scan then runs without it. */
    public static @Nullable KeyFilter build(JoinFilter filter) {
        try {
            return filter.build(SparkTypes.type(filter.key().dataType()));
        } catch (DeclinedException e) {
            LOG.debug("Sluice scans without a join filter: {}", e.detail());
            return null;
        } catch (Exception | LinkageError e) {
            // If a broadcast has failed, its join will say so.
            if (e instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            LOG.warn("Sluice failed to build a join filter, and scans without it", e);
            return null;
        }
    }

    private static boolean readsStoredColumn(FileSourceScanExec scan, Expression key) {
        List<Attribute> columns = toJava(scan.output());
        return columns.subList(0, scan.requiredSchema().size()).stream().anyMatch(key.references()::contains);
    }
}
