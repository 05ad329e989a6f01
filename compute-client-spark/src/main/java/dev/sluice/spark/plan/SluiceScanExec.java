package dev.sluice.spark.plan;

import static dev.sluice.spark.interop.ScalaCollections.toScala;

import dev.sluice.client.DeclinedException;
import dev.sluice.client.settings.ClientSettings;
import dev.sluice.client.settings.Mode;
import dev.sluice.protocol.Reason;
import dev.sluice.spark.read.ScanJob;
import dev.sluice.spark.read.ScanMetrics;
import dev.sluice.spark.read.SluiceRDD;
import dev.sluice.spark.translate.ScanChain;
import java.util.Arrays;
import java.util.HashMap;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.FilePartition;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import scala.collection.immutable.Map;

/**
 * Has agents do its child's work. The child is the stock sub-plan, for which Spark plans subqueries, pruning, reuse and
 * generated code as usual, and it runs on whatever ranges the agents do not serve.
 */
public final class SluiceScanExec extends FusingNode {
    private static final long serialVersionUID = 1;
    private static final Logger LOG = LoggerFactory.getLogger(SluiceScanExec.class);

    private final Pushdown pushdown;
    private transient @Nullable ScanMetrics scanMetrics;
    private transient @Nullable SelectivityMetrics selectivityMetrics;

    public SluiceScanExec(SparkPlan child, Pushdown pushdown) {
        super(child);
        this.pushdown = pushdown;
    }

    @Override
    public Map<String, SQLMetric> metrics() {
        HashMap<String, SQLMetric> all = new HashMap<>(scanMetrics().byKey());
        selectivityMetrics().addTo(all);
        return toScala(all);
    }

    @Override
    RDD<InternalRow> read(RDD<InternalRow> stock, boolean fused) {
        ClientSettings settings = ScanSettings.clientSettings(session());
        try {
            return settings.mode() == Mode.OFF ? stock : push(stock, settings, fused);
        } catch (DeclinedException e) {
            LOG.warn("Spark reads a scan that Sluice planned but can no longer push: {}", e.detail());
            scanMetrics().reportDeclinedScan(sparkContext(), e.reason(), stock.getNumPartitions());
            return stock;
        } catch (LinkageError e) {
            LOG.warn("Spark reads a scan itself, because Sluice does not link against this build of it", e);
            return stock;
        }
    }

    private RDD<InternalRow> push(RDD<InternalRow> stock, ClientSettings settings, boolean fused)
            throws DeclinedException {
        ScanChain chain = ScanChain.endingAt(child);
        if (chain == null || !Arrays.stream(stock.partitions()).allMatch(FilePartition.class::isInstance)) {
            throw new DeclinedException(Reason.UNSUPPORTED_SCAN, "another rule has changed its plan");
        }
        ScanSettings scanSettings = new ScanSettings(chain.scan);
        ScanJob job = pushdown.toJob(chain, scanSettings, settings);
        selectivityMetrics().follow(pushdown.explanation.decision, scanMetrics().outcome, stock.getNumPartitions());
        return new SluiceRDD(stock, job, scanSettings.newHadoopConfiguration(), scanMetrics(), fused);
    }

    /** Most copies of a node never run, so metrics are registered only when they are asked for. */
    private synchronized ScanMetrics scanMetrics() {
        if (scanMetrics == null) {
            scanMetrics = new ScanMetrics(sparkContext());
        }
        return scanMetrics;
    }

    private synchronized SelectivityMetrics selectivityMetrics() {
        if (selectivityMetrics == null) {
            selectivityMetrics = new SelectivityMetrics(sparkContext());
        }
        return selectivityMetrics;
    }

    @Override
    Object details() {
        return pushdown;
    }

    @Override
    Explanation explanation() {
        return pushdown.explanation;
    }

    @Override
    SparkPlan withChild(SparkPlan newChild) {
        return new SluiceScanExec(newChild, pushdown);
    }
}
