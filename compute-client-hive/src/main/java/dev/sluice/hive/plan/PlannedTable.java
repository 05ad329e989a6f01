package dev.sluice.hive.plan;

import static java.util.stream.Collectors.toList;

import dev.sluice.client.DeclinedException;
import dev.sluice.client.blocks.BlockSource;
import dev.sluice.client.blocks.hadoop.HadoopBlockSource;
import dev.sluice.client.estimate.PlannedFile;
import dev.sluice.client.estimate.PlannedScan;
import dev.sluice.client.scan.PushedScan;
import dev.sluice.client.settings.ClientSettings;
import dev.sluice.estimator.ColumnProfile;
import dev.sluice.estimator.TableStatistics;
import dev.sluice.hive.read.StoredFormat;
import dev.sluice.hive.translate.Parameters;
import dev.sluice.hive.translate.Translation;
import dev.sluice.hive.version.Getters;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.Value;
import dev.sluice.protocol.Values;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.common.FileUtils;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.hive.ql.plan.ColStatistics;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.Statistics;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/** A scan as the estimator sees it, before dynamic partition pruning and without the bounds of joins. */
final class PlannedTable implements PlannedScan {
    /** Hive lists files only when the query runs, so planning lists a few evenly spread partitions and scales up. */
    private static final int MAX_LISTED_PARTITIONS = 32;

    private final MapWork work;
    private final TableScanOperator scan;
    private final Parameters parameters;
    private final Configuration hive;
    private final PushedScan pushed;
    private double storedBytes;
    private double listedShare = 1;

    PlannedTable(
            MapWork work,
            TableScanOperator scan,
            StoredFormat format,
            Translation translation,
            ClientSettings settings,
            Configuration hive)
            throws IOException {
        this.work = work;
        this.scan = scan;
        this.hive = hive;
        parameters = translation.parameters();
        Fragment fragment = format.withReadOptions(translation.fragment(), hive);
        pushed = new PushedScan(fragment, format.format, format.anchor, settings, user() + " " + table());
    }

    PushedScan pushedScan() {
        return pushed;
    }

    /** Without impersonation all queries reach HDFS as one user, so the session's own name counts too. */
    @Override
    public String user() throws IOException {
        return UserGroupInformation.getCurrentUser().getUserName() + "/" + SessionState.getUserFromAuthenticator();
    }

    @Override
    public String table() {
        return scan.getConf().getTableMetadata().getFullyQualifiedName();
    }

    @Override
    public String partitionChoice() {
        return Integer.toString(Getters.partitions(work).keySet().hashCode());
    }

    @Override
    public Fragment fragment() {
        return pushed.fragment();
    }

    @Override
    public PushedScan withKnownFilters() {
        List<Expression> known = fragment().getFiltersList().stream()
                .filter(filter -> !parameters.dependsOnJoin(filter))
                .collect(toList());
        return pushed.withFragment(fragment ->
                fragment.toBuilder().clearFilters().addAllFilters(known).build());
    }

    @Override
    public List<PlannedFile> files() {
        List<Path> folders = new ArrayList<>(Getters.partitions(work).keySet());
        int listed = Math.min(folders.size(), MAX_LISTED_PARTITIONS);
        listedShare = (double) listed / folders.size();
        List<PlannedFile> files = new ArrayList<>();
        for (int index = 0; index < listed; index++) {
            Path folder = folders.get((int) ((long) index * folders.size() / listed));
            try {
                addFiles(folder, parameterValues(folder), files);
            } catch (DeclinedException | FileNotFoundException e) {
                // Agents get nothing of this partition, so it has no part in the estimate.
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return files;
    }

    @Override
    public @Nullable TableStatistics statistics(int fileCount) {
        Statistics stored = scan.getStatistics();
        if (stored == null
                || stored.getBasicStatsState() != Statistics.State.COMPLETE
                || stored.getColumnStats() == null) {
            return null;
        }
        TableStatistics table = new TableStatistics(
                (double) stored.getNumRows(), storedBytes / listedShare, (int) (fileCount / listedShare));
        for (ColStatistics column : stored.getColumnStats()) {
            // Hive makes up figures for a column that was never analysed.
            if (!column.isEstimated()) {
                ColStatistics.Range range = column.getRange();
                table.add(
                        column.getColumnName(),
                        new ColumnProfile(
                                (double) column.getCountDistint(),
                                (double) column.getNumNulls(),
                                column.getAvgColLen(),
                                bound(range == null ? null : range.minValue, column),
                                bound(range == null ? null : range.maxValue, column)));
            }
        }
        return table;
    }

    @Override
    public BlockSource blocks() throws IOException {
        return new HadoopBlockSource(hive);
    }

    private List<Value> parameterValues(Path folder) throws DeclinedException {
        VectorizedRowBatchCtx layout = work.getVectorizedRowBatchCtx();
        Object[] partition = new Object[layout.getPartitionColumnCount()];
        VectorizedRowBatchCtx.getPartitionValues(
                layout, Getters.partitions(work).get(folder), partition);
        return parameters.values(layout, partition, null);
    }

    private void addFiles(Path folder, List<Value> values, List<PlannedFile> files) throws IOException {
        for (FileStatus file : folder.getFileSystem(hive).listStatus(folder, FileUtils.HIDDEN_FILES_PATH_FILTER)) {
            if (file.isDirectory()) {
                addFiles(file.getPath(), values, files);
            } else {
                storedBytes += (double) file.getLen();
                files.add(new PlannedFile(
                        file.getPath().toUri(), file.getLen(), file.getModificationTime(), () -> values));
            }
        }
    }

    private static Value bound(@Nullable Number value, ColStatistics column) {
        if (value == null) {
            return Values.NULL;
        }
        TypeInfo type = TypeInfoUtils.getTypeInfoFromTypeString(column.getColumnType());
        if (type instanceof DecimalTypeInfo) {
            double unscaled = value.doubleValue() * Math.pow(10, ((DecimalTypeInfo) type).scale());
            return Math.abs(unscaled) < 0x1p63 ? Values.ofInteger(Math.round(unscaled)) : Values.NULL;
        }
        if (value instanceof Double || value instanceof Float) {
            return Values.ofFloating(value.doubleValue());
        }
        // Hive keeps a timestamp's bounds in seconds.
        return Values.ofInteger(value.longValue() * (column.getColumnType().equals("timestamp") ? 1_000_000 : 1));
    }
}
