package dev.sluice.presto.plan;

import com.facebook.presto.hive.HiveFileSplit;
import com.facebook.presto.hive.HiveSplit;
import com.facebook.presto.spi.ColumnHandle;
import com.facebook.presto.spi.ConnectorSplitSource;
import com.facebook.presto.spi.PrestoException;
import com.facebook.presto.spi.WarningCollector;
import com.facebook.presto.spi.connector.ConnectorSplitManager.SplitSchedulingContext;
import com.facebook.presto.spi.connector.ConnectorSplitManager.SplitSchedulingStrategy;
import com.facebook.presto.spi.connector.NotPartitionedPartitionHandle;
import dev.sluice.client.DeclinedException;
import dev.sluice.client.blocks.BlockSource;
import dev.sluice.client.estimate.PlannedFile;
import dev.sluice.client.estimate.PlannedScan;
import dev.sluice.client.estimate.ScanDecider;
import dev.sluice.client.scan.PushedScan;
import dev.sluice.estimator.Decision;
import dev.sluice.estimator.TableStatistics;
import dev.sluice.presto.read.HiveFiles;
import dev.sluice.presto.read.SplitValues;
import dev.sluice.presto.read.StoredFormat;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A scan as the estimator sees it, by the first of the splits that Hive's connector makes for it. */
final class PlannedTable implements PlannedScan {
    private static final int MAX_LISTED_SPLITS = 256;

    private final ScanChain chain;
    private final Planning planning;
    private final PushedScan pushed;
    private final List<String> parameters;
    private final Map<String, HiveSplit> files = new TreeMap<>();
    private boolean complete;

    private PlannedTable(ScanChain chain, Planning planning, Translation translation, StoredFormat format) {
        this.chain = chain;
        this.planning = planning;
        parameters = translation.parameters();
        pushed = planning.files.scan(
                translation.fragment.build(), format, planning.session, chain.layout(), planning.settings);
    }

    /** Null if the listing tells too little, in which case the scan is tried. */
    static @Nullable Decision decide(ScanChain chain, Planning planning, Translation translation, StoredFormat format) {
        PlannedTable table = new PlannedTable(chain, planning, translation, format);
        try {
            table.list();
            if (!table.complete && table.files.isEmpty()) {
                return null;
            }
            Decision decision = ScanDecider.shared().decide(table, planning.settings, planning.session.getQueryId());
            return table.complete || decision.declinedAs() != Reason.SMALL_FILE ? decision : null;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return null;
        } catch (IOException | ExecutionException | PrestoException e) {
            // Presto meets the same failure when it lists the files itself.
            return null;
        }
    }

    private void list() throws InterruptedException, ExecutionException {
        long deadline = System.nanoTime() + planning.settings.estimateTimeout().toNanos();
        SplitSchedulingContext scheduling =
                new SplitSchedulingContext(SplitSchedulingStrategy.UNGROUPED_SCHEDULING, false, WarningCollector.NOOP);
        try (ConnectorSplitSource source = planning.hive
                .getSplitManager()
                .getSplits(chain.scan.getTable().getTransaction(), planning.session, chain.layout(), scheduling)) {
            for (int listed = 0; listed < MAX_LISTED_SPLITS && !complete; ) {
                ConnectorSplitSource.ConnectorSplitBatch batch = source.getNextBatch(
                                NotPartitionedPartitionHandle.NOT_PARTITIONED, MAX_LISTED_SPLITS)
                        .get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
                batch.getSplits()
                        .forEach(split ->
                                files.put(((HiveSplit) split).getFileSplit().getPath(), (HiveSplit) split));
                listed += Math.max(1, batch.getSplits().size());
                complete = batch.isNoMoreSplits();
            }
        } catch (TimeoutException ignored) {
            // The files so far have to do.
        }
    }

    @Override
    public String user() {
        return planning.session.getUser();
    }

    @Override
    public String table() {
        return chain.layout().getTablePath();
    }

    @Override
    public String partitionChoice() {
        return Integer.toString(files.keySet().hashCode());
    }

    @Override
    public Fragment fragment() {
        return pushed.fragment();
    }

    @Override
    public PushedScan withKnownFilters() {
        return pushed;
    }

    @Override
    public List<PlannedFile> files() {
        List<PlannedFile> planned = new ArrayList<>();
        List<ColumnHandle> columns = new ArrayList<>(chain.columns().values());
        for (HiveSplit split : files.values()) {
            HiveFileSplit file = split.getFileSplit();
            try {
                List<Value> values = new SplitValues(
                                split, columns, planning.files.storageZone(), planning.context.getTypeManager())
                        .parameters(parameters);
                planned.add(new PlannedFile(
                        HiveFiles.uri(file.getPath()), file.getFileSize(), file.getFileModifiedTime(), () -> values));
            } catch (DeclinedException ignored) {
                // Agents get nothing of this file, so it has no part in the estimate.
            }
        }
        return planned;
    }

    @Override
    public @Nullable TableStatistics statistics(int fileCount) {
        long bytes = files.values().stream()
                .mapToLong(split -> split.getFileSplit().getFileSize())
                .sum();
        return complete ? CatalogStatistics.of(chain, planning, bytes, fileCount) : null;
    }

    @Override
    public BlockSource blocks() throws IOException {
        return planning.files.blocks(
                planning.session, chain.layout(), files.values().iterator().next());
    }
}
