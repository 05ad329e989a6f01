package dev.sluice.spark.read;

import static java.util.stream.Collectors.toList;

import dev.sluice.client.blocks.BlockSource;
import dev.sluice.client.blocks.hadoop.HadoopBlockSource;
import dev.sluice.client.scan.ScanReader;
import dev.sluice.client.scan.SluiceClient;
import dev.sluice.client.scan.Split;
import dev.sluice.spark.translate.TimeZones;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.Partition;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.execution.datasources.FilePartition;
import org.apache.spark.util.TaskCompletionListener;
import scala.collection.Iterator;
import scala.reflect.ClassTag;
import scala.reflect.ClassTag$;

/** The stock sub-plan's RDD, partition for partition and with its preferred locations, but read through agents. */
public final class SluiceRDD extends RDD<InternalRow> {
    private static final long serialVersionUID = 1;
    private static final ClassTag<InternalRow> ROWS = ClassTag$.MODULE$.apply(InternalRow.class);

    private final ScanJob job;
    private final String application;
    private final SharedConfiguration hadoop;
    private final ScanMetrics metrics;
    private final boolean fused;

    /**
     * The stock RDD's partitions must be {@link FilePartition}s.
     *
     * @param fused whether the reader is {@link FusedScan}'s code. The stock RDD is then the input of the sub-plan's code.
     */
    public SluiceRDD(RDD<InternalRow> stock, ScanJob job, Configuration hadoop, ScanMetrics metrics, boolean fused) {
        super(stock, ROWS);
        this.job = job;
        application = stock.context().applicationId();
        this.hadoop = new SharedConfiguration(stock.context(), hadoop);
        this.metrics = metrics;
        this.fused = fused;
    }

    @Override
    public Partition[] getPartitions() {
        return firstParent(ROWS).partitions();
    }

    @Override
    public Iterator<InternalRow> compute(Partition partition, TaskContext task) {
        FilePartition files = (FilePartition) partition;
        List<Split> splits = Arrays.stream(files.files()).map(job::toSplit).collect(toList());
        String query = application + "/" + task.getLocalProperty(SQLExecution.EXECUTION_ID_KEY());
        ScanReader reader = SluiceClient.shared()
                .read(
                        job.scan.withFragment(TimeZones::withReaderZone),
                        query,
                        splits,
                        blockSource(),
                        task::killTaskIfInterrupted);
        task.addTaskCompletionListener((TaskCompletionListener) finished -> reader.close());
        TaskRows rows = new TaskRows(reader, job, new StockReader(firstParent(ROWS), files, task));
        // Listeners run last to first. Those of Spark's readers overwrite the bytes read, so this must precede them.
        task.addTaskCompletionListener((TaskCompletionListener) finished -> {
            metrics.reportTask(partition.index(), reader.counters(), rows.servedRows());
            finished.taskMetrics().inputMetrics().incBytesRead(reader.counters().receivedBytes());
            finished.taskMetrics().inputMetrics().incRecordsRead(rows.servedRows());
        });
        return fused ? disguised(rows) : new MergedRows(rows, job.newProjection(), metrics.outputRows);
    }

    /** Spark's own columnar inputs reach generated code under the same wrong type. */
    @SuppressWarnings("unchecked")
    private static Iterator<InternalRow> disguised(Iterator<?> input) {
        return (Iterator<InternalRow>) input;
    }

    private BlockSource blockSource() {
        try {
            return new HadoopBlockSource(hadoop.newConfiguration());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
