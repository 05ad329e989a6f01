package dev.sluice.hive.read;

import static java.util.Objects.requireNonNull;

import dev.sluice.client.DeclinedException;
import dev.sluice.client.blocks.hadoop.HadoopBlockSource;
import dev.sluice.client.scan.PushedScan;
import dev.sluice.client.scan.ScanReader;
import dev.sluice.client.scan.Segment;
import dev.sluice.client.scan.SluiceClient;
import dev.sluice.client.scan.Split;
import dev.sluice.hive.join.JoinFilters;
import dev.sluice.hive.route.RouteOperator;
import dev.sluice.hive.route.RoutedBatch;
import dev.sluice.hive.version.HiveVersions;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Value;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.hive.ql.io.orc.OrcSplit;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads one split: served batches as agents send them, and each range that they hand back with Hive's own reader. */
final class SplitReader implements RecordReader<NullWritable, VectorizedRowBatch> {
    private static final Logger LOG = LoggerFactory.getLogger(SplitReader.class);

    interface StockReaders {
        RecordReader<NullWritable, VectorizedRowBatch> open(FileSplit range) throws IOException;
    }

    private final StoredFormat format;
    private final FileSplit split;
    private final JobConf job;
    private final TaskCounters counters;
    private final StockReaders stockReaders;
    private final MapWork work;
    private final RouteOperator route;

    private boolean started;
    private @Nullable ScanReader segments;
    private @Nullable ServedRows served;
    private @Nullable RecordReader<NullWritable, VectorizedRowBatch> stock;
    private long position;

    private SplitReader(
            StoredFormat format,
            FileSplit split,
            JobConf job,
            Reporter reporter,
            StockReaders stockReaders,
            MapWork work,
            RouteOperator route) {
        this.format = format;
        this.split = split;
        this.job = job;
        this.stockReaders = stockReaders;
        this.work = work;
        this.route = route;
        counters = new TaskCounters(route.getConf().hasCounters() ? reporter : Reporter.NULL);
        position = split.getStart();
    }

    /** Vertices may share the description of a partition, so one without a route can get here too. */
    static RecordReader<NullWritable, VectorizedRowBatch> open(
            StoredFormat format, FileSplit split, JobConf job, Reporter reporter, StockReaders stockReaders)
            throws IOException {
        MapWork work = Utilities.getMapWork(job);
        RouteOperator route = work == null ? null : RouteOperator.of(work);
        return work == null || route == null
                ? stockReaders.open(split)
                : new SplitReader(format, split, job, reporter, stockReaders, work, route);
    }

    @Override
    public boolean next(NullWritable key, VectorizedRowBatch value) throws IOException {
        RoutedBatch batch = (RoutedBatch) value;
        batch.setServed(null);
        if (!started) {
            // Not in the constructor: Tez makes a task's first reader before the bounds of joins have arrived.
            started = true;
            start();
        }
        do {
            if (served != null && served.fill(batch)) {
                return true;
            }
            if (stock != null && stock.next(key, batch)) {
                return true;
            }
            closeStock();
        } while (nextSegment());
        return false;
    }

    private void start() throws IOException {
        try {
            VectorizedRowBatchCtx layout = work.getVectorizedRowBatchCtx();
            Object[] partition = new Object[layout.getPartitionColumnCount()];
            VectorizedRowBatchCtx.getPartitionValues(layout, work, split, partition);
            PushedScan planned = route.getConf().scan().withFragment(fragment -> format.withReadOptions(fragment, job));
            PushedScan scan = JoinFilters.bind(planned, route.getConf().keySources(), route, job);
            List<Value> parameters = route.getConf().parameters().values(layout, partition, job);
            Path file = split.getPath();
            long length = file.getFileSystem(job).getFileStatus(file).getLen();
            requirePlannedLength(length);
            long end = Math.min(length, split.getStart() + split.getLength());
            if (end > split.getStart()) {
                served = new ServedRows(scan, route, layout, partition);
                segments = SluiceClient.shared()
                        .read(
                                scan,
                                HiveVersions.queryId(job),
                                Collections.singletonList(
                                        new Split(file.toUri(), length, split.getStart(), end, parameters)),
                                new HadoopBlockSource(job),
                                // Tez cancels a task by interrupting it, which ends the wait.
                                () -> {});
                return;
            }
        } catch (DeclinedException e) {
            counters.addHandedBack(e.reason(), 1);
        } catch (IOException | HiveException | RuntimeException | LinkageError e) {
            LOG.warn("Sluice failed to start on {}, which Hive reads itself", split, e);
            counters.addHandedBack(e instanceof IOException ? Reason.BLOCK_LOOKUP_FAILED : Reason.INTERNAL_ERROR, 1);
        }
        stock = stockReaders.open(split);
    }

    /** Only ORC's splits know it. Those that were cut without a look at the file give the largest number. */
    private void requirePlannedLength(long length) throws DeclinedException {
        long planned = split instanceof OrcSplit ? ((OrcSplit) split).getFileLength() : length;
        if (planned != length && planned != Long.MAX_VALUE && planned > 0) {
            throw new DeclinedException(Reason.FILE_CHANGED);
        }
    }

    private boolean nextSegment() throws IOException {
        Segment segment;
        try {
            segment = segments == null ? null : segments.next();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("Interrupted while reading " + split, e);
        }
        if (segment instanceof Segment.Served) {
            counters.addServedRows(requireNonNull(served).load(((Segment.Served) segment).batch()));
        } else if (segment instanceof Segment.Fallback) {
            // There is one split, so there is one range.
            Segment.Range range = ((Segment.Fallback) segment).ranges().get(0);
            long length = range.end() - range.start();
            position = range.start();
            // Hive's own split may carry the file's footer.
            stock = stockReaders.open(
                    length == split.getLength()
                            ? split
                            : new FileSplit(split.getPath(), position, length, new String[0]));
        }
        return segment != null;
    }

    @Override
    public NullWritable createKey() {
        return NullWritable.get();
    }

    @Override
    public VectorizedRowBatch createValue() {
        return new RoutedBatch(work.getVectorizedRowBatchCtx().createVectorizedRowBatch());
    }

    @Override
    public long getPos() {
        return position;
    }

    @Override
    public float getProgress() {
        return (float) (position - split.getStart()) / (float) Math.max(1, split.getLength());
    }

    @Override
    public void close() throws IOException {
        if (segments != null) {
            segments.close();
            counters.add(segments.counters());
            segments = null;
        }
        closeStock();
    }

    private void closeStock() throws IOException {
        if (stock != null) {
            stock.close();
            stock = null;
        }
    }
}
